// Decides which rows and menu items the crawl presses. The budget is a count, so a slow machine finds the same pages.
import type { Clickable } from "../../../protocol/clickables.js";
import type { JobResult } from "../../../protocol/jobs.js";
import type { Link } from "../../../protocol/probe.js";
import { redactText } from "../../../report/redact.js";
import { plural } from "../../../shared/plural.js";
import { isRiskyControl } from "../../../shared/safety/commands.js";

/** For one page. A press takes about a third of a second, and a visit a second or two. */
const BUDGET = { presses: 30, visits: 4 };

type Visit = (path: string, clickables: Clickable[], maxPresses: number) => Promise<JobResult<"click-through">>;

export class Clicks {
  readonly #visit: Visit;
  readonly #links = new Map<string, Promise<Link[]>>();
  /** A menu, or a column of cards, is pressed on the first page that has it. */
  readonly #pressed = new Set<string>();
  readonly #problems = new Map<string, string>();

  constructor(visit: Visit) {
    this.#visit = visit;
  }

  /** In the order in which the pages were asked for. */
  get warnings(): string[] {
    return [...this.#links.keys()].flatMap((path) => this.#problems.get(path) ?? []);
  }

  /** A page with nothing new to press gets no visit. */
  linksOf(path: string, clickables: Clickable[]): Promise<Link[]> {
    const known = this.#links.get(path);
    if (known) return known;
    const wanted = clickables.filter(
      (each) => !isRiskyControl(each) && (each.kind === "row" || !this.#pressed.has(each.key)),
    );
    for (const { key } of wanted) this.#pressed.add(key);
    // Rows are few, and a long menu must not use up their share.
    const links = this.#press(
      path,
      wanted.toSorted((a, b) => Number(b.kind === "row") - Number(a.kind === "row")),
    );
    this.#links.set(path, links);
    return links;
  }

  async #press(path: string, clickables: Clickable[]): Promise<Link[]> {
    const links: Link[] = [];
    let [rest, presses, reason] = [clickables, BUDGET.presses, "went past the budget for one page"];
    for (let visits = 0; rest.length > 0 && presses > 0 && visits < BUDGET.visits; visits++) {
      const { output, failures } = await this.#visit(path, rest, presses);
      links.push(...(output?.links ?? []));
      [rest, presses] = [output?.rest ?? rest, presses - (output?.presses ?? 0)];
      if (output?.presses && !output.isOutOfTime) continue;
      reason = output?.isOutOfTime ? "ran out of time (half of timeouts.cell)" : `failed: ${failures[0]?.message}`;
      break;
    }
    const count = plural(rest.length, "click");
    const problem = `Pages may be missing. On ${path} , ${count} on rows and menu items ${reason}.`;
    if (rest.length > 0) this.#problems.set(path, redactText(problem));
    return links;
  }
}
