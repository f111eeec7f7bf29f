// A person takes a moment between two actions. Without one, a guard against double clicks swallows the second.
import { clock } from "./clock.js";

/** Longer than a double click, and than the usual guard or throttle. */
const PAUSE_MS = 1100;

/** Timers are late by the pause, so that a toast outlasts any number of steps. */
export function pauseBeforeAction(): void {
  clock.paused += PAUSE_MS;
  clock.dateAhead += PAUSE_MS;
  clock.actedAt = clock.time;
}

/** Also sees the presses of a hook. */
export function pauseBeforePresses(): void {
  // Playwright moves the mouse before each click, and not between the two of a double click.
  let hasMoved = true;
  function onPress({ isTrusted, pointerType }: PointerEvent): void {
    if (!isTrusted) return;
    if (hasMoved || pointerType !== "mouse") pauseBeforeAction();
    hasMoved = false;
  }
  addEventListener("pointermove", () => (hasMoved = true), { capture: true, passive: true });
  addEventListener("pointerdown", onPress, true);
  addEventListener("keydown", ({ isTrusted, key }) => isTrusted && key === "Enter" && pauseBeforeAction(), true);
}
