import type { Session } from "../session/session.js";

/** An error's message may count down on a frame timer, and has to outlast this. */
const SPAN_MS = { usual: 8000, afterFailure: 3000 };

/** How much of the page's time scripted motion gets in which to end. */
export function motionSpanOf({ mocks }: Session): number {
  return mocks.failures > 0 ? SPAN_MS.afterFailure : SPAN_MS.usual;
}
