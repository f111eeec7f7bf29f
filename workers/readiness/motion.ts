import { isSamePlace } from "../../src/shared/urls.js";
import { QUICK_MS, SHORT_MS, type MotionOrder } from "../common/page-messages.js";
import type { Session } from "../session/session.js";
import { askForStop, hasAskedForStop, readStop, type StopPlace } from "./clock-stops.js";
import type { GateContext } from "./gate.js";

/** The message of an error or of a step, or a wait for a held answer, may count down on a quick timer, and has to outlast this. */
const SPAN_MS = { usual: 8000, withMessage: 3000 };
/** The order in which answers came shifts the clock by a few milliseconds, which must not change a span. */
const SPAN_GRAIN_MS = 500;
/** A span has 17 slices, and one more for each request. */
const MAX_SLICES = 60;

export interface Motion {
  hasMoved: boolean;
  /** More time would bring it to no end. */
  isSpent: boolean;
}

/** How much of the page's time scripted motion gets in which to end. */
export function motionSpanOf({ mocks, firstStep }: Session): number {
  return mocks.failures + mocks.held > 0 || firstStep ? SPAN_MS.withMessage : SPAN_MS.usual;
}

/**
 * Runs the page's time ahead for as long as something moves, and waits for each request on the way. If that takes the
 * page elsewhere or its text away, it asks for a rerun that stops earlier.
 */
export async function finishMotion(context: GateContext, mayPassSlowTimers: boolean): Promise<Motion> {
  const { session, settler, run, stepsTaken } = context;
  const { runtime, requests, mocks, page } = session;
  const place: StopPlace = { of: "motion", stepsTaken };
  const [stopAt, startURL, left] = [readStop(run, place), page.url(), motionSpanOf(session) - settler.motionRan];
  const order: MotionOrder = {
    // A loop has used up its span, but something new may have begun beside it.
    span: Math.max(Math.ceil(left / SPAN_GRAIN_MS) * SPAN_GRAIN_MS, SHORT_MS),
    isFirst: true,
    // After a failure, a short timer too may be a retry or the end of a toast.
    slowAfter: mocks.failures > 0 ? QUICK_MS : SHORT_MS,
    passesSlowTimers:
      mayPassSlowTimers && left > 0 && (stopAt ?? readStop(run, { ...place, of: "timers" })) === undefined,
    stopAt,
  };
  // This visit will start over.
  if (hasAskedForStop(run, place)) return { hasMoved: false, isSpent: true };
  let hasMoved = false;
  for (let slices = 0; slices < MAX_SLICES && settler.hasTime; slices++) {
    const activity = requests.activity;
    const reports = await runtime.callEverywhere("runMotion", { ...order, isFirst: slices === 0 });
    const ran = Math.max(...reports.map((report) => report.ran ?? 0));
    settler.motionRan += ran;
    hasMoved ||= ran > 0;
    if (reports.some(({ hasAsked }) => hasAsked) || requests.activity !== activity) await settler.awaitCalm();
    const hasRouted = reports[0].isLate && !isSamePlace(page.url(), startURL);
    const stop = hasRouted ? SHORT_MS : reports.find((report) => report.stopAt !== undefined)?.stopAt;
    if (stop !== undefined) askForStop(run, place, stop);
    if (stop !== undefined || !reports.some(({ hasMore }) => hasMore))
      return { hasMoved, isSpent: stop !== undefined || reports.some(({ hasLoop }) => hasLoop) };
  }
  return { hasMoved, isSpent: true };
}
