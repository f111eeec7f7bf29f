import type { Execution } from "./schema.js";

export type CellId = Pick<Execution, "routeId" | "stateId" | "viewportId" | "theme" | "mode">;

/** What a filter calls the cells that have no mode. */
export const PLAIN_MODE = "plain";

export function cellName({ routeId, stateId, viewportId, theme, mode }: CellId): string {
  return `${routeId}/${stateId} ${viewportId} ${theme}${mode ? ` ${mode}` : ""}`;
}
