// Decides which controls of one page are tried at one viewport, level by level.
import type { Control } from "../../../protocol/control.js";
import type { Change, Outcome, Trial } from "../../../protocol/explore.js";
import type { JobResult } from "../../../protocol/jobs.js";
import type { Link } from "../../../protocol/probe.js";
import { LIMITS } from "../../../shared/limits.js";
import { isRiskyControl } from "../../../shared/safety/commands.js";
import { isAppsOwn, isRepeat } from "./repeats.js";
import { uncoveredLinks } from "./uncovered.js";

const LEVELS = 2;
const TRIES_IN_VAIN = 3;
const ORDER: Control["kind"][] = ["opener", "submit", "tab", "button", "guess"];
/** These only lead back, or turn a calendar's pages. */
const DISMISSES = /^(close|cancel|dismiss|back|done|date|[x×✕])?( (dialog|modal|menu|panel|drawer|sidebar|window))?$/i;

/** A state that was found, with the controls that lead to it. */
export interface Discovery extends Pick<Outcome, "steps" | "leadsTo"> {
  change: Change;
  path: Control[];
}

export interface Search {
  discoveries: Discovery[];
  links: Link[];
  left: { name: string; reason: string }[];
  /** Of the controls around the content that were tried. */
  frameKeys: Set<string>;
}

interface PlannedTrial extends Trial {
  path: Control[];
}

type Visit = (trials: Trial[]) => Promise<JobResult<"explore">>;

/** A menu's items lead to different pages or links, however alike they look. */
function listOf({ before, control }: Trial): string | undefined {
  return control.family && control.frameKey === undefined ? JSON.stringify([before, control.family]) : undefined;
}

class Searcher implements Search {
  readonly discoveries: Discovery[] = [];
  readonly links: Link[] = [];
  readonly left: Search["left"] = [];
  readonly frameKeys = new Set<string>();
  queue: PlannedTrial[] = [];
  readonly #triedInVain = new Map<string, number>();
  readonly #elsewhere: Discovery[];
  #planned = 0;

  constructor(elsewhere: Discovery[]) {
    this.#elsewhere = elsewhere;
  }

  /** The dialog that a menu opens is two levels deep, and its form is still submitted. */
  plan(controls: Control[], { steps, path }: Pick<Discovery, "steps" | "path">): void {
    const wanted = controls.filter(
      ({ kind, name }) =>
        (path.length < LEVELS || kind === "submit") && (path.length === 0 || !name || !DISMISSES.test(name)),
    );
    for (const control of wanted.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))) {
      const trial = { before: steps, control, path: [...path, control] };
      // What is only guessed at leaves room for the levels below.
      const limit = LIMITS.exploredControls / (control.kind === "guess" ? 2 : 1);
      if (isRiskyControl(control)) this.#leave(trial, "It may sign out or change data.");
      else if (this.#planned >= limit)
        this.#leave(trial, `It is past the limit of ${LIMITS.exploredControls} controls a page.`);
      else {
        this.#planned++;
        this.queue.push(trial);
      }
    }
  }

  /** The rest of a list is dropped once its items have brought nothing new a few times in a row. */
  accept(trial: PlannedTrial, outcome: Outcome): void {
    const known = this.discoveries.length;
    this.#learn(trial, outcome);
    const list = listOf(trial);
    if (!list) return;
    const inVain = this.discoveries.length > known ? 0 : (this.#triedInVain.get(list) ?? 0) + 1;
    this.#triedInVain.set(list, inVain);
  }

  /** Of those that are next, as many as are worth a visit: a list's later items wait for what its first ones show. */
  takeBatch(): PlannedTrial[] {
    const counts = new Map(this.#triedInVain);
    this.queue = this.queue.filter((trial) => (counts.get(listOf(trial) ?? "") ?? 0) < TRIES_IN_VAIN);
    return this.queue.filter((trial) => {
      const list = listOf(trial);
      return !list || (counts.set(list, (counts.get(list) ?? 0) + 1).get(list) ?? 0) <= TRIES_IN_VAIN;
    });
  }

  #learn(trial: PlannedTrial, outcome: Outcome): void {
    const { control, path } = trial;
    const { steps, change, controls, leadsTo, problem } = outcome;
    this.links.push(...uncoveredLinks(path, outcome));
    if (problem) return this.#leave(trial, problem);
    if (path.length === 1 && control.frameKey) this.frameKeys.add(control.frameKey);
    if (!change || (leadsTo && change.kind !== "dialog")) return;
    const discovery = { steps, change, path, leadsTo };
    // One group of links is a state for all, and each may hold more groups.
    if (this.discoveries.some((known) => isRepeat(discovery, known)))
      return change.isLinks ? this.plan(controls, discovery) : undefined;
    if (this.#elsewhere.some((known) => isAppsOwn(discovery, known))) return;
    if (this.discoveries.length >= LIMITS.exploredStates)
      return this.#leave(trial, `It is past the limit of ${LIMITS.exploredStates} states a page.`);
    this.discoveries.push(discovery);
    if (!leadsTo) this.plan(controls, discovery);
  }

  #leave({ path }: PlannedTrial, reason: string): void {
    this.left.push({
      name: path.map(({ name, text }) => name || text.slice(0, 40) || "(no name)").join(" > "),
      reason,
    });
  }
}

/** `first` is the search of another page. What that has shown to be the whole app's is not tried again. */
export async function search(
  { output, failures }: JobResult<"probe">,
  visit: Visit,
  first: Search | undefined,
): Promise<Search> {
  const searcher = new Searcher(first?.discoveries ?? []);
  if (!output) searcher.left.push({ name: "(the page)", reason: `It could not be explored: ${failures[0]?.message}` });
  searcher.plan(output?.controls?.filter(({ frameKey = "" }) => !first?.frameKeys.has(frameKey)) ?? [], {
    steps: [],
    path: [],
  });
  for (let batch; (batch = searcher.takeBatch()).length > 0;) {
    const result = await visit(batch.map(({ before, control }) => ({ before, control })));
    const problem = result.failures.at(-1)?.message ?? "The visit ended early.";
    const outcomes = result.output?.outcomes.length
      ? result.output.outcomes
      : [{ steps: [], controls: [], links: [], problem }];
    searcher.queue = searcher.queue.filter((trial) => !batch.slice(0, outcomes.length).includes(trial));
    for (const [place, outcome] of outcomes.entries()) searcher.accept(batch[place] as PlannedTrial, outcome);
  }
  return searcher;
}
