// The page's clock runs by itself, as a real one does, but can be stepped to its next timer.
import type { PageView } from "../../common/page-messages.js";
import { realClearTimeout, realNow, realRequestFrame, realSetTimeout } from "./native.js";

/** Timers that are due this close together fire in one step. */
const STEP_GRAIN_MS = 20;
const ANIMATION_SKIP_MS = 3000;
/** A poll is rarely slower than this. */
const POLL_HORIZON_MS = 6000;

interface Timer {
  delay: number;
  dueAt: number;
  handle: number;
  fire: () => void;
}

const timers = new Map<number, Timer>();
/** Intervals run in real time, and are only watched. */
const intervals = new Map<number, { delay: number; startedAt: number }>();
/** How far timers, and how far Date and performance.now, are ahead of real time. */
let timersAhead = 0;
let timeAhead = 0;
/** Frozen time stands still, except inside a timer or frame callback, or no debounce or tween would ever end. */
let frozenElapsed = 0;
let lastFrameAt = -Infinity;

function runAt(elapsed: number, callback: () => void): void {
  frozenElapsed = elapsed;
  try {
    callback();
  } finally {
    frozenElapsed = 0;
  }
}

function wrapTimers(): void {
  window.setTimeout = ((handler: TimerHandler, timeout?: number, ...args: unknown[]): number => {
    if (typeof handler !== "function") return realSetTimeout(handler, timeout);
    // The same conversion as the browser's, by which Infinity means "at once".
    const delay = Math.max(0, Number(timeout) | 0);
    const elapsed = frozenElapsed + delay;
    const fire = (): void => {
      timers.delete(id);
      runAt(elapsed, () => void handler.apply(window, args));
    };
    const id = realSetTimeout(fire, delay);
    timers.set(id, { delay, dueAt: realNow() + timersAhead + delay, handle: id, fire });
    return id;
  }) as typeof window.setTimeout;

  const realSetInterval = window.setInterval.bind(window);
  window.setInterval = ((handler: TimerHandler, timeout?: number, ...args: unknown[]): number => {
    const id = realSetInterval(handler, timeout, ...args);
    intervals.set(id, { delay: Math.max(1, Number(timeout) | 0), startedAt: realNow() });
    return id;
  }) as typeof window.setInterval;

  // Either function clears either kind of timer.
  window.clearTimeout = window.clearInterval = ((id?: number): void => {
    realClearTimeout(timers.get(Number(id))?.handle ?? id);
    timers.delete(Number(id));
    intervals.delete(Number(id));
  }) as typeof window.clearTimeout;

  window.requestAnimationFrame = (callback) => {
    const base = frozenElapsed - performance.now();
    return realRequestFrame((time) => {
      lastFrameAt = realNow();
      runAt(base + performance.now(), () => callback(time + timeAhead));
    });
  };
}

function wrapDate(frozenTime: number | undefined): void {
  const RealDate = Date;
  const realDateNow = Date.now;
  const now = (): number =>
    Math.floor(frozenTime === undefined ? realDateNow() + timeAhead : frozenTime + frozenElapsed);
  RealDate.now = now;
  window.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    construct: (target, args, newTarget) =>
      Reflect.construct(target, args.length > 0 ? args : [now()], newTarget) as object,
    apply: () => new RealDate(now()).toString(),
  });
  performance.now = () => realNow() + timeAhead;
}

export function installClock(frozenTime: number | undefined): void {
  wrapTimers();
  wrapDate(frozenTime);
}

export function nextTimer(): PageView["nextTimer"] {
  let dueAt = Infinity;
  let shortestDelay = Infinity;
  for (const timer of timers.values()) {
    dueAt = Math.min(dueAt, timer.dueAt);
    shortestDelay = Math.min(shortestDelay, timer.delay);
  }
  return timers.size > 0 ? { dueIn: Math.max(0, dueAt - realNow() - timersAhead), shortestDelay } : undefined;
}

/** In how many milliseconds each timer or interval that could be a poll will have fired. 0 if there is none. */
export function untilNextPoll(): number {
  const waits = [
    ...Array.from(timers.values(), ({ dueAt }) => dueAt - realNow() - timersAhead),
    ...Array.from(intervals.values(), ({ delay, startedAt }) => delay - ((realNow() - startedAt) % delay)),
  ];
  return waits.reduce((longest, wait) => (wait <= POLL_HORIZON_MS ? Math.max(longest, wait) : longest), 0);
}

/** Moves the clock to the next timer. Each still fires as a task of its own, in order. */
export function fireNextTimers(): void {
  const jump = (nextTimer()?.dueIn ?? 0) + STEP_GRAIN_MS;
  timersAhead += jump;
  timeAhead += jump;
  const now = realNow() + timersAhead;
  for (const timer of [...timers.values()].sort((a, b) => a.dueAt - b.dueAt)) {
    realClearTimeout(timer.handle);
    timer.handle = realSetTimeout(timer.fire, Math.max(0, timer.dueAt - now));
  }
}

export function isAnimating(): boolean {
  return realNow() - lastFrameAt < 40;
}

/** Moves the time, but no timer. */
export function skipAnimations(): void {
  timeAhead += ANIMATION_SKIP_MS;
}
