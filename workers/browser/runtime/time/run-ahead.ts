// Moves the page's time without waiting for it. Every timer and frame on the way fires, in order.
import { BACK_OFF_MS } from "../../../common/page-messages.js";
import { becomesIdle, endOfTask, realNow } from "../native.js";
import { requestsMade } from "../network/own-requests.js";
import { clock, skipTo } from "./clock.js";
import { runFrame } from "./frames.js";
import { hasMotion } from "./outlook.js";
import { pace, setRunningAhead } from "./pace.js";
import { fire, firstTimer, isTick, listTimers } from "./timers.js";

/** Springs cut a longer frame short, or become unstable. */
export const FRAME_MS = 50;
/** Of a longer wait, the rest passes at once, as in a tab that was asleep. */
const AWAKE_MS = 2000;
/** A page whose frames are this costly sleeps through the rest of a run. */
const REAL_BUDGET_MS = 2000;
const IDLE_TIMEOUT_MS = 250;

/** `asked` means that the page has made a request, whose answer comes before any more time passes. */
export type RunEnd = "arrived" | "asked" | "stopped";

let lastRun: Promise<unknown> = Promise.resolve();
let hasSteppedToRetry = false;
let pollsMade = 0;

function countRequests(): number {
  return requestsMade() - pollsMade + (self.document?.scripts.length ?? 0);
}

/** Gives false if one of them made a request. */
async function fireTimersUntil(time: number, requests: number): Promise<boolean> {
  for (let timer = firstTimer(); timer && timer.dueAt <= time; timer = firstTimer()) {
    const [{ isPoll }, requestsBefore] = [timer, requestsMade()];
    skipTo(timer.dueAt);
    try {
      fire(timer);
    } catch (error) {
      reportError(error);
    }
    // A framework renders in a task of its own, and may set the next timer there.
    await (isTick(timer) ? endOfTask() : becomesIdle(IDLE_TIMEOUT_MS));
    if (isPoll) pollsMade += requestsMade() - requestsBefore;
    if (countRequests() > requests) return false;
  }
  return true;
}

async function run(end: number, goesOnTo: (time: number) => boolean): Promise<RunEnd> {
  const [requests, sleepsAt, giveUpAt] = [countRequests(), clock.time + AWAKE_MS, realNow() + REAL_BUDGET_MS];
  do {
    const isAsleep = clock.time >= sleepsAt || realNow() > giveUpAt;
    // Frames come at fixed times, so a loop is at the same frame wherever the run began.
    const nextFrame = (Math.floor(clock.time / FRAME_MS) + 1) * FRAME_MS;
    const wakesAt = isAsleep ? Math.max(clock.time, end - FRAME_MS) : clock.time;
    const next = Math.min(end, isAsleep ? end : hasMotion() ? nextFrame : (firstTimer()?.dueAt ?? end));
    if (pace === "still" || !goesOnTo(next)) return "stopped";
    skipTo(wakesAt);
    if (!(await fireTimersUntil(next, requests))) return "asked";
    skipTo(next);
    if (next === nextFrame || isAsleep) await runFrame();
    await becomesIdle(IDLE_TIMEOUT_MS);
    if (countRequests() > requests) return "asked";
  } while (clock.time < end);
  return "arrived";
}

/** Runs until the clock is at `end`. `goesOnTo` is asked before each stretch. */
export function runAhead(end: number, goesOnTo: (time: number) => boolean = () => true): Promise<RunEnd> {
  const running = lastRun.then(() => {
    setRunningAhead(true);
    return run(end, goesOnTo).finally(() => setRunningAhead(false));
  });
  lastRun = running.catch(() => {});
  return running;
}

/** Gives how much time has passed, which is less if the page made a request. */
export async function passTime(ms: number): Promise<number> {
  const from = clock.time;
  await runAhead(from + ms);
  return clock.time - from;
}

/** As `passTime`, where the wait may be a back-off. */
export function passBackOff(ms: number): Promise<number> {
  for (const timer of listTimers()) {
    // A back-off starts short, so a long timer that is there before the first retry is none.
    timer.isBystander ||= !hasSteppedToRetry && timer.dueAt - clock.time > BACK_OFF_MS;
    if (timer.isBystander) timer.dueAt += ms;
  }
  hasSteppedToRetry = true;
  return passTime(ms);
}
