// Timeouts and intervals. Which of them have fired by the time of the picture must not depend on the machine's speed.
import { BACK_OFF_MS, SHORT_MS, type PageView } from "../../../common/page-messages.js";
import { realClearTimeout, realNow, realSetTimeout } from "../native.js";
import { requestsMade } from "../network/own-requests.js";
import { clock, runWith, type Cause } from "./clock.js";
import { MOTION_DEPTH, onPaceChange, pace } from "./pace.js";

/** Timers that are due this close together fire in one step. */
const STEP_GRAIN_MS = 20;
/** A repeating timer in this range draws motion. A quicker timeout splits up work. */
const TICK_MS = { from: 10, to: 250 };
/** A poll is rarely slower than this. */
const POLL_HORIZON_MS = 6000;

interface Timer {
  delay: number;
  isInterval: boolean;
  /** It has been seen to make a request. */
  isPoll: boolean;
  /** The thread has stepped the clock to it. */
  isStepped: boolean;
  /** It has nothing to do with a failure, as an idle time-out has not. No step of the clock brings it nearer. */
  isBystander?: boolean;
  cause: Cause;
  dueAt: number;
  handle: number | undefined;
  callback: () => void;
}

const timers = new Map<number, Timer>();
/** How far timers are ahead of real time. */
let timersAhead = 0;
let hasSteppedToRetry = false;

function dueIn({ dueAt }: Timer): number {
  return Math.max(0, dueAt - realNow() - timersAhead);
}

function isMotion({ delay, isInterval, isPoll, cause }: Timer): boolean {
  return !isPoll && cause.depth >= MOTION_DEPTH && delay <= TICK_MS.to && (isInterval || delay >= TICK_MS.from);
}

function mayRun(timer: Timer): boolean {
  if (pace === "still" || pace === "free") return pace === "free";
  if (isMotion(timer)) return false;
  const isShort = timer.isInterval
    ? timer.delay <= TICK_MS.to
    : timer.delay < TICK_MS.from || timer.cause.waited <= SHORT_MS;
  return isShort || timer.isStepped || pace === "polling";
}

function arm(id: number, timer: Timer): void {
  realClearTimeout(timer.handle);
  timer.handle = mayRun(timer) ? realSetTimeout(() => fire(id, timer, timer.cause), dueIn(timer)) : undefined;
}

function fire(id: number, timer: Timer, cause: Cause): void {
  const requestsBefore = requestsMade();
  realClearTimeout(timer.handle);
  if (!timer.isInterval) timers.delete(id);
  try {
    runWith(cause, timer.callback);
  } finally {
    if (timers.has(id)) {
      timer.isPoll ||= requestsMade() > requestsBefore;
      Object.assign(timer, schedule(timer.delay, timer.cause));
      arm(id, timer);
    }
  }
}

function schedule(delay: number, { waited, depth, motionTime }: Cause): Pick<Timer, "cause" | "dueAt" | "isStepped"> {
  const cause = {
    waited: waited + delay,
    depth: depth + Number(delay > 0),
    ...(motionTime !== undefined && { motionTime: motionTime + delay }),
  };
  return { cause, dueAt: realNow() + timersAhead + delay, isStepped: false };
}

function starter(isInterval: boolean): typeof self.setTimeout {
  const native = self[isInterval ? "setInterval" : "setTimeout"].bind(self);
  return ((handler: TimerHandler, timeout?: number, ...args: unknown[]): number => {
    if (typeof handler !== "function") return native(handler, timeout);
    // As the browser has it: Infinity means "at once", and no interval is quicker than 4 ms.
    const delay = Math.max(isInterval ? 4 : 0, Number(timeout) | 0);
    // An id that the browser will not give out again.
    const id = realSetTimeout(() => {}, 2 ** 30);
    realClearTimeout(id);
    const callback = (): void => void handler.apply(self, args);
    const timer = { delay, isInterval, isPoll: false, handle: undefined, callback, ...schedule(delay, clock.cause) };
    timers.set(id, timer);
    arm(id, timer);
    return id;
  }) as typeof self.setTimeout;
}

function armAll(): void {
  for (const [id, timer] of [...timers].sort(([, a], [, b]) => a.dueAt - b.dueAt)) arm(id, timer);
}

export function installTimers(): void {
  [self.setTimeout, self.setInterval] = [starter(false), starter(true) as typeof self.setInterval];
  // Either function clears either kind of timer.
  self.clearTimeout = self.clearInterval = ((id?: number): void => {
    realClearTimeout(timers.get(Number(id))?.handle ?? id);
    timers.delete(Number(id));
  }) as typeof self.clearTimeout;
  onPaceChange(armAll);
}

function steppable(): Timer[] {
  return [...timers.values()].filter((timer) => !timer.isInterval && !isMotion(timer) && !timer.isBystander);
}

export function nextTimer(): PageView["nextTimer"] {
  const pending = steppable();
  if (pending.length === 0) return undefined;
  return {
    dueIn: Math.min(...pending.map(dueIn)),
    shortestWait: Math.min(...pending.map(({ cause }) => cause.waited)),
  };
}

/** In how many milliseconds each timer or interval that could be a poll will have fired. 0 if there is none. */
export function untilNextPoll(): number {
  const waits = [...timers.values()].filter((timer) => !isMotion(timer)).map(dueIn);
  return waits.reduce((longest, wait) => (wait <= POLL_HORIZON_MS ? Math.max(longest, wait) : longest), 0);
}

/**
 * Moves the clock to the next timeout that has not `waited` longer, and is not `dueIn` later, than that. Each still fires
 * as a task of its own, in order. Gives whether there was one.
 */
export function fireNextTimers(upTo: { waited?: number; dueIn?: number }): boolean {
  const candidates = steppable().filter(
    (timer) =>
      timer.cause.waited <= (upTo.waited ?? Infinity) && dueIn(timer) <= (upTo.dueIn ?? Infinity) + STEP_GRAIN_MS,
  );
  if (candidates.length === 0) return false;
  const jump = Math.min(...candidates.map(dueIn)) + STEP_GRAIN_MS;
  for (const timer of timers.values()) {
    // A back-off starts short, so a long timer that is there before the first retry is none.
    timer.isBystander ||= !hasSteppedToRetry && upTo.dueIn !== undefined && dueIn(timer) > BACK_OFF_MS + STEP_GRAIN_MS;
    if (timer.isBystander) timer.dueAt += jump;
  }
  hasSteppedToRetry ||= upTo.dueIn !== undefined;
  timersAhead += jump;
  clock.dateAhead += jump;
  for (const timer of candidates) timer.isStepped ||= dueIn(timer) === 0;
  armAll();
  return true;
}

/** A quick interval counts from its start, so that the picture does not depend on whether it has begun to tick. */
function isTicking(timer: Timer): boolean {
  return isMotion(timer) || (timer.isInterval && !timer.isPoll && timer.delay <= TICK_MS.to);
}

export function hasTicks(): boolean {
  return [...timers.values()].some(isTicking);
}

/** Gives the ticks that are due by this time of motion, to be run one after another. `from` is when motion was taken up. */
export function* takeTicks(from: number, until: number): Generator<() => void> {
  for (let isBusy = true; isBusy;) {
    isBusy = false;
    for (const [id, timer] of timers) {
      if (!isTicking(timer) || (timer.cause.motionTime ??= from + timer.cause.waited) > until) continue;
      isBusy = true;
      yield () => fire(id, timer, timer.cause);
    }
  }
}
