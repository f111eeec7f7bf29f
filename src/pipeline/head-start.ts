// Captures a route's cells as soon as discovery is done with that route, on workers that discovery leaves idle.
import { countCells } from "../config/matrix.js";
import type { Route } from "../config/schema/config.js";
import type { Cell } from "../protocol/cell.js";
import type { CapturedCell } from "../protocol/jobs.js";
import { cellName } from "../report/cell-id.js";
import { describeFilters, type ScanFilters } from "../report/filters.js";
import { stableText } from "../shared/stable-text.js";
import { partiesOf, REORDER_WINDOW, type CellRunner } from "./capture/capture.js";
import { captureUntilSure } from "./capture/second-visits.js";
import type { Project } from "./input/prepare.js";
import { plan } from "./plan/plan.js";

function definitionOf({ index: _index, party: _party, ...cell }: Cell): string {
  return stableText([cell]);
}

/** Otherwise which cells are captured, or with what baseline, follows only from the whole plan. */
export function mayStartEarly(project: Project, filters: ScanFilters | undefined, isChangedOnly: boolean): boolean {
  const { lastScan, shard, against, base } = project;
  return !lastScan && !shard && !against && !base && !isChangedOnly && !describeFilters(filters);
}

export class HeadStart {
  readonly #project: Project;
  readonly #runner: CellRunner;
  readonly #started = new Map<string, { definition: string; captured: Promise<CapturedCell> }>();

  constructor(project: Project, runner: CellRunner) {
    [this.#project, this.#runner] = [project, runner];
  }

  begin(route: Route): void {
    const config = { ...this.#project.config, routes: [route] };
    const room = this.#runner.workers * REORDER_WINDOW;
    if (this.#started.size >= room || countCells(config) === 0) return;
    const cells = plan({ ...this.#project, config }).cells();
    for (const party of partiesOf(this.#runner, cells)) {
      // What these do to the app's data, discovery must not see.
      if (this.#started.size >= room || party.some(({ allowsWrites, scenario }) => allowsWrites || scenario)) continue;
      for (const cell of party) {
        const captured = captureUntilSure(this.#runner.run, { ...cell, index: this.#started.size });
        // It surfaces once the cell is asked for.
        captured.catch(() => {});
        this.#started.set(cellName(cell), { definition: definitionOf(cell), captured });
      }
    }
  }

  /** Gives nothing for a cell that was not started. One that the plan has made another is captured again. */
  take(cell: Cell): Promise<CapturedCell> | undefined {
    const { definition, captured } = this.#started.get(cellName(cell)) ?? {};
    this.#started.delete(cellName(cell));
    return captured?.then((early) =>
      definition === definitionOf(cell)
        ? { ...early, cell }
        : captureUntilSure(this.#runner.run, { ...cell, party: undefined }),
    );
  }
}
