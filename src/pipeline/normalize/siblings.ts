// Runs the checks that compare cells. The later cell in matrix order carries each finding, so nothing has to wait.
import { CHECKS_ACROSS_CELLS, type ComparedCell } from "../../../workers/checks/registry.js";
import type { Observation } from "../../protocol/cell.js";
import { isOfStories } from "../../report/notes.js";
import type { CellRecord } from "../../report/records.js";
import type { Execution } from "../../report/schema.js";

export class Siblings {
  readonly #comparers = CHECKS_ACROSS_CELLS.map((check) => ({ id: check.id, comparer: check.acrossCells?.() }));
  #routeId: string | undefined;
  #earlier = new Map<string, ComparedCell[]>();

  /** Takes cells in matrix order, and gives what each shows next to the ones before it. */
  compare({ execution, traits }: CellRecord): Observation[] {
    const { routeId, stateId, viewportId, theme, mode } = execution;
    const { fingerprint, isDark, changedNothing } = traits;
    if (!fingerprint) return [];
    if (routeId !== this.#routeId) [this.#routeId, this.#earlier] = [routeId, new Map()];
    const cell = { routeId, stateId, viewportId, theme, fingerprint, isDark, changedNothing };
    const otherStates = this.#group(`${viewportId} ${mode} theme ${theme}`);
    const otherThemes = this.#group(`${viewportId} ${mode} state ${stateId}`);
    const found = this.#comparers.flatMap(({ id, comparer }) => {
      const message = comparer?.compare(cell, { otherStates, otherThemes });
      return message === undefined ? [] : { check: id, message };
    });
    for (const group of [otherStates, otherThemes]) group.push(cell);
    return found;
  }

  /** What the checks that have findings in the report say of the scan as a whole. Stories get only that. */
  advice(executions: Execution[]): string[] {
    const reported = new Set(executions.flatMap(({ findings }) => findings.map(({ check }) => check)));
    return this.#comparers.flatMap(({ id, comparer }) =>
      reported.has(id) || isOfStories({ executions }) ? (comparer?.advice?.() ?? []) : [],
    );
  }

  #group(key: string): ComparedCell[] {
    const group = this.#earlier.get(key) ?? [];
    this.#earlier.set(key, group);
    return group;
  }
}
