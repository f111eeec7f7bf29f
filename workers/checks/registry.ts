import * as all from "./all.js";
import type { Check } from "./check.js";

export type { Check, ComparedCell } from "./check.js";

export type CheckId = (typeof all)[keyof typeof all]["id"];

export const CHECKS: Check<CheckId>[] = Object.values(all).toSorted((a, b) => a.rank - b.rank);

export const CHECK_IDS: CheckId[] = CHECKS.map(({ id }) => id);

export const CHECKS_ACROSS_CELLS: Check<CheckId>[] = CHECKS.filter((check) => "acrossCells" in check);

/** A stored report may name a check that this release does not have. */
export function checkOf(id: string): Check | undefined {
  return CHECKS.find((check) => check.id === id);
}
