// Timeouts and intervals. They fire in the order in which they are due on the page's clock.
import { afterTask, realClearTimeout, realNow, realSetTimeout } from "../native.js";
import { requestsMade } from "../network/own-requests.js";
import { clock, reach, runWith, type Cause } from "./clock.js";
import { isRunningAhead, MOTION_DEPTH, onPaceChange, pace } from "./pace.js";

/** A quicker timeout only splits up work. */
const YIELD_MS = 10;
/** A repeating timer that is no slower than this draws motion. */
const TICK_MS = 250;
/** A chain of more timeouts with no delay is a loop. */
const MAX_YIELDS = 100;
/** As in the browser, nothing repeats more quickly. */
const LEAST_REPEAT_MS = 4;

export interface Timer {
  id: number;
  delay: number;
  isInterval: boolean;
  /** It has been seen to make a request. */
  isPoll: boolean;
  /** It has nothing to do with a failure, as an idle time-out has not. No step to a retry brings it nearer. */
  isBystander: boolean;
  cause: Cause;
  dueAt: number;
  /** The browser's own timer, if this one fires by itself. */
  alarm: { handle: number; ringsAt: number } | undefined;
  callback: () => void;
}

const timers = new Map<number, Timer>();

export function listTimers(): Timer[] {
  return [...timers.values()];
}

export function firstTimer(): Timer | undefined {
  let first: Timer | undefined;
  for (const timer of timers.values()) if (!first || timer.dueAt < first.dueAt) first = timer;
  return first;
}

export function isTick({ delay, isInterval, isPoll, cause }: Timer): boolean {
  const repeats = isInterval || (delay > 0 && cause.depth >= MOTION_DEPTH) || cause.yields > MAX_YIELDS;
  return repeats && !isPoll && delay <= TICK_MS;
}

function firesByItself(timer: Timer): boolean {
  if (isRunningAhead || pace === "still") return false;
  return pace === "free" || (timer.delay < YIELD_MS && !timer.isInterval && !isTick(timer));
}

function disarm(timer: Timer): void {
  realClearTimeout(timer.alarm?.handle);
  timer.alarm = undefined;
}

function arm(timer: Timer): void {
  disarm(timer);
  if (!firesByItself(timer)) return;
  const wait = Math.max(0, timer.dueAt - clock.time);
  timer.alarm = { handle: realSetTimeout(() => ring(timer), wait), ringsAt: realNow() + wait };
}

function ring(timer: Timer): void {
  if (pace === "free") {
    // The real order holds. A timer that was set while the page's clock stood is due later than that clock says.
    for (const other of timers.values())
      if (other.alarm && other.dueAt < timer.dueAt)
        other.dueAt = timer.dueAt + Math.max(0, Math.round(other.alarm.ringsAt - realNow()));
    return fire(timer);
  }
  const first = firstTimer() ?? timer;
  if (first !== timer) arm(timer);
  fire(first);
}

export function fire(timer: Timer): void {
  const { cause } = timer;
  disarm(timer);
  reach(timer.dueAt);
  if (timer.isInterval) {
    const requestsBefore = requestsMade();
    afterTask(() => (timer.isPoll ||= requestsMade() > requestsBefore));
    arm(Object.assign(timer, schedule(timer.delay, cause)));
  } else timers.delete(timer.id);
  runWith(cause, timer.callback);
}

function schedule(delay: number, { waited, depth, yields }: Cause): Pick<Timer, "cause" | "dueAt"> {
  const cause = { waited: waited + delay, depth: depth + Number(delay > 0), yields: yields + Number(delay === 0) };
  const isLoop = cause.yields > MAX_YIELDS || (delay > 0 && cause.depth > MOTION_DEPTH);
  // A run ahead would never get past timeouts that set each other and take no time.
  const least = isLoop ? LEAST_REPEAT_MS : Number(isRunningAhead);
  return { cause, dueAt: clock.time + Math.max(delay, least) };
}

function starter(isInterval: boolean): typeof self.setTimeout {
  const native = self[isInterval ? "setInterval" : "setTimeout"].bind(self);
  return ((handler: TimerHandler, timeout?: number, ...args: unknown[]): number => {
    if (typeof handler !== "function") return native(handler, timeout);
    // As the browser has it, Infinity means "at once".
    const delay = Math.max(isInterval ? LEAST_REPEAT_MS : 0, Number(timeout) | 0);
    // An id that the browser will not give out again.
    const id = realSetTimeout(() => {}, 2 ** 30);
    realClearTimeout(id);
    const callback = (): void => void handler.apply(self, args);
    const traits = { id, delay, isInterval, isPoll: false, isBystander: false };
    const timer: Timer = { ...traits, alarm: undefined, callback, ...schedule(delay, clock.cause) };
    timers.set(id, timer);
    arm(timer);
    return id;
  }) as typeof self.setTimeout;
}

export function installTimers(): void {
  [self.setTimeout, self.setInterval] = [starter(false), starter(true) as typeof self.setInterval];
  // Either function clears either kind of timer.
  self.clearTimeout = self.clearInterval = ((id?: number): void => {
    realClearTimeout(timers.get(Number(id))?.alarm?.handle ?? id);
    timers.delete(Number(id));
  }) as typeof self.clearTimeout;
  onPaceChange(() => {
    for (const timer of listTimers().toSorted((a, b) => a.dueAt - b.dueAt)) arm(timer);
  });
}
