import type { Execution } from "./schema.js";

export type CellId = Pick<Execution, "routeId" | "stateId" | "viewportId" | "theme">;

export function cellName({ routeId, stateId, viewportId, theme }: CellId): string {
  return `${routeId}/${stateId} ${viewportId} ${theme}`;
}
