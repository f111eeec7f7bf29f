import type { Pace } from "../../../common/page-messages.js";

export let pace: Pace = "steady";
/** Time is being run ahead, and nothing fires by itself meanwhile. */
export let isRunningAhead = false;

const listeners: (() => void)[] = [];

export function onPaceChange(listener: () => void): void {
  listeners.push(listener);
}

export function setPace(next: Pace): void {
  if (next === pace) return;
  pace = next;
  for (const listener of listeners) listener();
}

export function setRunningAhead(next: boolean): void {
  isRunningAhead = next;
  for (const listener of listeners) listener();
}

/** A callback that asks for another this many times is motion. Fewer only wait for a layout. */
export const MOTION_DEPTH = 4;
