import { StatecraftError } from "../shared/errors.js";
import { suggestion } from "../shared/schema-problems.js";
import { PLAIN_MODE, type CellId } from "./cell-id.js";
import type { Cause } from "./schema.js";

/** Exact ids. A cell must match one id of every list that is given. */
export interface ScanFilters {
  routes?: string[];
  states?: string[];
  viewports?: string[];
  themes?: string[];
  /** "plain" stands for the cells with no mode. With `url`, these are the modes to scan beside the plain cells. */
  modes?: string[];
}

export const FILTER_KINDS = ["route", "state", "viewport", "theme", "mode"] as const;

export function allows(wanted: string[] | undefined, id: string): boolean {
  return !wanted?.length || wanted.includes(id);
}

export function allowsCell({ routes, states, viewports, themes, modes }: ScanFilters, cell: CellId): boolean {
  return (
    allows(routes, cell.routeId) &&
    allows(states, cell.stateId) &&
    allows(viewports, cell.viewportId) &&
    allows(themes, cell.theme) &&
    allows(modes, cell.mode ?? PLAIN_MODE)
  );
}

export function assertKnownIds(filters: ScanFilters, ids: ScanFilters): void {
  for (const kind of FILTER_KINDS) {
    const known = [...new Set(ids[`${kind}s`])];
    const unknown = filters[`${kind}s`]?.find((id) => !known.includes(id));
    if (unknown === undefined) continue;
    const message = `There is no ${kind} "${unknown}".${suggestion(unknown, known)}`;
    const more = kind === "mode" ? " To have another, add it to modes in the config." : "";
    throw new StatecraftError("UNKNOWN_FILTER", message, `The known ${kind}s are: ${known.join(", ")}.${more}`);
  }
}

/** As the flags that give them, or nothing if there are none. */
export function describeFilters(filters: ScanFilters = {}): string | undefined {
  return (
    FILTER_KINDS.flatMap((kind) => (filters[`${kind}s`] ?? []).map((id) => `--${kind} ${id}`)).join(" ") || undefined
  );
}

/** The causes with these ids. Each must be there. */
export function chooseCauses<T extends { cause: Cause }>(found: T[], ids: string[]): T[] {
  const unknown = ids.find((id) => !found.some(({ cause }) => cause.id === id));
  if (unknown === undefined) return found.filter(({ cause }) => ids.includes(cause.id));
  const known = found.map(({ cause }) => cause.id);
  const hint =
    found.length > 0 ? `It has: ${known.slice(0, 20).join(", ")}${known.length > 20 ? ", …" : "."}` : "It has none.";
  throw new StatecraftError(
    "UNKNOWN_FILTER",
    `The last scan has no cause "${unknown}".${suggestion(unknown, known)}`,
    `${hint} If it is fixed, or is from another machine's report, scan without --cause.`,
  );
}
