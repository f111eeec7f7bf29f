// What a report lists as skipped: states that do not apply, and cells that their browser could not run.
import type { Decisions } from "./schema.js";

type Skipped = NonNullable<Decisions["skipped"]>[number];

export function nameSkipped({ routeId, stateId, mode, cell }: Skipped): string {
  return cell ?? [`${routeId}/${stateId}`, mode ?? []].flat().join(" ");
}

export function skippedStates({ skipped = [] }: Decisions): Skipped[] {
  return skipped.filter(({ cell }) => cell === undefined);
}

export function unrunCells({ skipped = [] }: Decisions): Skipped[] {
  return skipped.filter(({ cell }) => cell !== undefined);
}
