import { groupBy } from "../shared/group-by.js";
import type { Coverage, CoverageMetric, Execution } from "./schema.js";

type Outcome = Pick<Execution, "routeId" | "stateId" | "viewportId" | "theme" | "status">;

function hasPass(cells: Outcome[]): boolean {
  return cells.some((cell) => cell.status === "passed");
}

function hasPassForEvery(cells: Outcome[], axis: "viewportId" | "theme"): boolean {
  return [...groupBy(cells, (cell) => cell[axis]).values()].every(hasPass);
}

function metric<T>(items: T[], isCovered: (item: T) => boolean): CoverageMetric {
  const covered = items.filter(isCovered).length;
  const total = items.length;
  return { covered, total, percentage: total === 0 ? 0 : Math.round((covered * 10_000) / total) / 100 };
}

export function measureCoverage(cells: Outcome[]): Coverage {
  const pairs = [...groupBy(cells, (cell) => `${cell.routeId}/${cell.stateId}`).values()];
  return {
    execution: metric(cells, (cell) => cell.status === "passed"),
    state: metric(pairs, hasPass),
    responsive: metric(pairs, (pair) => hasPassForEvery(pair, "viewportId")),
    theme: metric(pairs, (pair) => hasPassForEvery(pair, "theme")),
  };
}

export interface Totals {
  routes: number;
  states: number;
  executions: number;
  passed: number;
  failed: number;
  durationMs: number;
  coverage: Coverage;
}

/** The part of a summary that follows from the executions alone. */
export function totalsOf(executions: Execution[]): Totals {
  const coverage = measureCoverage(executions);
  return {
    routes: new Set(executions.map((execution) => execution.routeId)).size,
    states: coverage.state.total,
    executions: executions.length,
    passed: coverage.execution.covered,
    failed: executions.length - coverage.execution.covered,
    durationMs: executions.reduce((sum, execution) => sum + execution.durationMs, 0),
    coverage,
  };
}
