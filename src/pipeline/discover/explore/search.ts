// Decides which controls of one page are tried at one viewport, level by level.
import type { Change, Control, Outcome, Trial } from "../../../protocol/explore.js";
import type { JobResult } from "../../../protocol/jobs.js";
import type { Link } from "../../../protocol/probe.js";
import { LIMITS } from "../../../shared/limits.js";
import { isRiskyControl } from "../../../shared/safety.js";
import { isAppsOwn, isRepeat } from "./repeats.js";

const LEVELS = 2;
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

class Searcher implements Search {
  readonly discoveries: Discovery[] = [];
  readonly links: Link[] = [];
  readonly left: Search["left"] = [];
  readonly frameKeys = new Set<string>();
  readonly queue: PlannedTrial[] = [];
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

  accept(trial: PlannedTrial, { steps, change, controls, links, leadsTo, problem }: Outcome): void {
    const { control, path } = trial;
    this.links.push(...links);
    if (leadsTo)
      this.links.push({
        url: leadsTo,
        text: control.text,
        markup: control.markup,
        isAction: false,
        isInMenu: control.frameKey !== undefined || control.kind === "tab",
      });
    if (problem) return this.#leave(trial, problem);
    if (path.length === 1 && control.frameKey) this.frameKeys.add(control.frameKey);
    if (!change || (leadsTo && change.kind !== "dialog" && change.kind !== "tab")) return;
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
export async function search(visit: Visit, first: Search | undefined): Promise<Search> {
  const searcher = new Searcher(first?.discoveries ?? []);
  const { queue } = searcher;
  const { output, failures } = await visit([]);
  if (!output) searcher.left.push({ name: "(the page)", reason: `It could not be explored: ${failures[0]?.message}` });
  searcher.plan(output?.controls.filter(({ frameKey = "" }) => !first?.frameKeys.has(frameKey)) ?? [], {
    steps: [],
    path: [],
  });
  while (queue.length > 0) {
    const result = await visit(queue.map(({ before, control }) => ({ before, control })));
    const problem = result.failures.at(-1)?.message ?? "The visit ended early.";
    const outcomes = result.output?.outcomes.length
      ? result.output.outcomes
      : [{ steps: [], controls: [], links: [], problem }];
    for (const outcome of outcomes) searcher.accept(queue.shift() as PlannedTrial, outcome);
  }
  return searcher;
}
