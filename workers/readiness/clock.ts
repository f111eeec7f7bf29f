// When to step the page's clock, one timer at a time. One long jump would fire only the first retry of a back-off.
import { BACK_OFF_MS, SHORT_MS, type PageView } from "../common/page-messages.js";
import { askForStop, readStop, type StopPlace } from "./clock-stops.js";
import type { Settler } from "./settler.js";

/** What is left of SHORT_MS once an error message is up, whose own timer may be short. */
const AFTER_MESSAGE_MS = 400;
/** Nobody could read a message in less. */
const MESSAGE_MS = 1000;
/** No user waits longer for a retry, and an idle time-out that each request sets anew is rarely shorter. */
const LONGEST_BACK_OFF_MS = 70_000;
/** Timers that are due this close together fire in one step. */
const GRAIN_MS = 20;
/** Short timers that follow each other for longer are a poll, which is no reason to fire a slow timer. */
const POLLING_AFTER_MS = 2 * SHORT_MS;
const MAX_STEPS = 40;
const MAX_RETRIES = 10;

export async function stepThroughShortTimers(settler: Settler, start: PageView): Promise<PageView | undefined> {
  let view: PageView | undefined = start;
  let passed = 0;
  for (let steps = 0; view && steps < MAX_STEPS && settler.session.mocks.failures === 0; steps++) {
    const { short, slow = Infinity } = view.untilTimer;
    if (short === undefined || (slow <= short + GRAIN_MS && passed + short > POLLING_AFTER_MS)) break;
    passed += await settler.passTime(short + GRAIN_MS);
    view = await settler.awaitCalm();
  }
  return view;
}

function hasMore(view: PageView, than: PageView): boolean {
  const known = new Set(than.lines);
  return view.lines.some((line) => !known.has(line));
}

/**
 * Nothing tells a retry's timer from the one that dismisses a toast until it has fired. So this steps on, notes the
 * last step that brought something new, and asks for a rerun that stops there if a later step took something away.
 */
export async function stepThroughRetries(
  settler: Settler,
  start: PageView,
  stepsTaken: number,
): Promise<PageView | undefined> {
  const { session, run } = settler;
  const place: StopPlace = { of: "timers", stepsTaken };
  const clockStop = readStop(run, place);
  let view = start;
  let gains = 0;
  let retries = 0;
  let sinceRetry = 0;
  let horizon = BACK_OFF_MS;
  let hasLost = false;
  let hasLostAlert = false;
  for (let steps = 0; steps < MAX_STEPS && retries < MAX_RETRIES && gains !== clockStop; steps++) {
    const isFinal = view.hasAlert && !view.looksUnfinished;
    const {
      untilTimer: { any: dueIn },
      shortestWait = 0,
    } = view;
    if (dueIn === undefined || sinceRetry + dueIn > (isFinal ? AFTER_MESSAGE_MS : horizon)) break;
    const failures = session.mocks.failures;
    const activity = session.requests.dataActivity;
    // A loading text may be in any language, and is then known only by how soon it goes.
    const mayBeLoading = view.looksUnfinished || view.hintsAtWaiting || shortestWait < MESSAGE_MS;
    sinceRetry += dueIn;
    // Set beforehand, in case this step navigates away and ends the cell.
    if (clockStop === undefined) askForStop(run, place, gains);
    await settler.passTime(dueIn + GRAIN_MS, "passBackOff");
    const next = await settler.awaitCalm();
    if (!next) {
      if (!run.isStopped) askForStop(run, place, undefined);
      return undefined;
    }
    session.hasWaitedByLooks ||= hasMore(next, view) || hasMore(view, next);
    const hasRetried = session.mocks.failures > failures;
    hasLostAlert = !next.hasAlert && (hasLostAlert || view.hasAlert);
    // A spinner that ends in silence, after the toast has gone, says less of the failure than the toast did.
    const hasFinished = view.looksUnfinished && !next.looksUnfinished && !(hasLostAlert && hasLost);
    // A back-off leads to a request. Any other timer that takes a text away ends the message, whatever it puts there.
    const isReplaced =
      !hasRetried && session.requests.dataActivity === activity && !mayBeLoading && hasMore(view, next);
    if ((hasMore(next, view) && !isReplaced) || hasFinished) [gains, hasLost] = [gains + 1, false];
    else if (hasMore(view, next)) hasLost = true;
    if (hasRetried)
      [retries, horizon, sinceRetry] = [
        retries + 1,
        Math.min(LONGEST_BACK_OFF_MS, Math.max(horizon, sinceRetry * 2.5)),
        0,
      ];
    view = next;
  }
  askForStop(run, place, hasLost && clockStop === undefined ? gains : undefined);
  return view;
}
