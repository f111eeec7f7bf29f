import type { Session } from "../session/session.js";

/** The message of an error, or of what a step did, may count down on a frame timer, and has to outlast this. */
const SPAN_MS = { usual: 8000, withMessage: 3000 };

/** How much of the page's time scripted motion gets in which to end. */
export function motionSpanOf({ mocks, firstStep }: Session): number {
  return mocks.failures > 0 || firstStep ? SPAN_MS.withMessage : SPAN_MS.usual;
}
