// With `isolation: "state"`, the cells of a state are pictured on one load, by resizing and recolouring its page.
import type { Visit } from "./visit.js";

/** What differs between those cells. */
export type Axis = "size" | "theme";

export const BOTH_AXES: Axis[] = ["size", "theme"];

/** Why a load cannot serve a cell of another size, or of another theme. Each reason is a sentence for the user. */
export type Dependence = Partial<Record<Axis, string>>;

/** The first reason on each axis stays. */
export function addDependence(dependence: Dependence, axes: Axis[], reason: string): void {
  for (const axis of axes) dependence[axis] ??= reason;
}

/** The cells that may share a load all have the same one of these. */
export interface Party {
  size: number;
}

export function axesBetween(a: Visit, b: Visit): Axis[] {
  const isResized = a.viewport.width !== b.viewport.width || a.viewport.height !== b.viewport.height;
  return BOTH_AXES.filter((axis) => (axis === "size" ? isResized : a.theme !== b.theme));
}
