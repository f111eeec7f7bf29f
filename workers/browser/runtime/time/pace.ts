/**
 * How the page's timers and frames run:
 * - `steady`: only those that every visit has time for. The rest waits until the thread steps it.
 * - `polling`: also slow timers, since the page may be waiting for one.
 * - `free`: all, in real time, while a hook or a gate waits for the page.
 * - `still`: none.
 */
export type Pace = "steady" | "polling" | "free" | "still";

export let pace: Pace = "steady";

const listeners: (() => void)[] = [];

export function onPaceChange(listener: () => void): void {
  listeners.push(listener);
}

export function setPace(next: Pace): void {
  if (next === pace) return;
  pace = next;
  for (const listener of listeners) listener();
}

/** A callback that asks for another this many times is motion. Fewer only wait for a layout. */
export const MOTION_DEPTH = 4;
