// The page has one time, which never goes back. It is moved by what happens in the page, and not by how long that took,
// so it does not depend on how fast the machine is.
import { afterTask } from "../native.js";

/** A script that waits for the time in a loop has to see it move. */
const BUSY_WAIT = { afterReads: 2000, msARead: 0.01 };
const START_MS = 1000;
/** Long enough for a rate to be a number, and too short to make the order of two answers matter. */
const ANSWER_MS = 1;

/** What led to the running callback. */
export interface Cause {
  /** The delays of the timers in its chain, added up. */
  waited: number;
  /** How many frames, and timers with a delay, the chain has had. */
  depth: number;
  /** How many timers with no delay it has had. */
  yields: number;
}

const NO_CAUSE: Cause = { waited: 0, depth: 0, yields: 0 };

export const clock = {
  /** Timers and frames are due by this time. */
  time: START_MS,
  /** What the page reads is later by this much, which brought no timer nearer. */
  paused: 0,
  /** How far a running `Date` is ahead of the real one. */
  dateAhead: 0,
  /** The `time` of the load, or of what the user did last. */
  actedAt: START_MS,
  cause: NO_CAUSE,
};

let reads = 0;
let lastArrival: Event | undefined;

/** The cause also holds for the code that awaited the callback. */
export function runWith(cause: Cause, callback: () => void): void {
  clock.cause = cause;
  afterTask(() => {
    if (clock.cause === cause) clock.cause = NO_CAUSE;
  });
  callback();
}

/** For time that has really passed. */
export function reach(time: number): void {
  clock.time = Math.max(clock.time, time);
}

/** For time that is not waited for, by which a running `Date` has to jump as well. */
export function skipTo(time: number): void {
  clock.dateAhead += Math.max(0, time - clock.time);
  reach(time);
}

/** Gives a function to call when the answer comes, which is then later than the question. */
export function expectAnswer(): () => void {
  const dueAt = clock.time + ANSWER_MS;
  return () => skipTo(dueAt);
}

/** An image, a script, or a message from a server or a worker. Frameworks post messages to themselves at any rate. */
function isArrival({ type, target, isTrusted }: Event): boolean {
  if (type !== "message") return isTrusted && (type === "load" || type === "error");
  return /WebSocket|EventSource|Worker/.test(Object.prototype.toString.call(target));
}

/** What `performance.now` gives. */
export function readClock(): number {
  const { event } = self as { event?: Event };
  if (event && event !== lastArrival && isArrival(event)) {
    lastArrival = event;
    skipTo(clock.time + ANSWER_MS);
  }
  if (reads++ === 0) queueMicrotask(() => (reads = 0));
  if (reads > BUSY_WAIT.afterReads) clock.paused += BUSY_WAIT.msARead;
  return clock.time + clock.paused;
}

function coverOtherClocks(now: () => number): void {
  const { prototype } = Intl.DateTimeFormat;
  const format = Object.getOwnPropertyDescriptor(prototype, "format");
  Object.defineProperty(prototype, "format", {
    get(this: Intl.DateTimeFormat): unknown {
      const bound = format?.get?.call(this) as Intl.DateTimeFormat["format"];
      return (date: Date | number = now()): string => bound(date);
    },
  });
  // oxlint-disable-next-line typescript/unbound-method
  prototype.formatToParts = new Proxy(prototype.formatToParts, {
    apply: (toParts, self, [date = now()]: [number?]) => toParts.call(self, date),
  });

  type Zoned = Record<"toPlainDateTime" | "toPlainDate" | "toPlainTime", () => unknown>;
  const { Temporal } = self as unknown as {
    Temporal?: {
      Now: { timeZoneId(): string };
      Instant: { fromEpochMilliseconds(ms: number): { toZonedDateTimeISO(zone: string): Zoned } };
    };
  };
  if (!Temporal) return;
  const zoned = (zone = Temporal.Now.timeZoneId()): Zoned =>
    Temporal.Instant.fromEpochMilliseconds(now()).toZonedDateTimeISO(zone);
  Object.assign(Temporal.Now, {
    instant: () => Temporal.Instant.fromEpochMilliseconds(now()),
    zonedDateTimeISO: zoned,
    plainDateTimeISO: (zone?: string) => zoned(zone).toPlainDateTime(),
    plainDateISO: (zone?: string) => zoned(zone).toPlainDate(),
    plainTimeISO: (zone?: string) => zoned(zone).toPlainTime(),
  });
}

/** An event has the time at which it was first asked for it, which is nearly always while it is handled. */
function coverEvents(): void {
  const stamps = new WeakMap<Event, number>();
  Object.defineProperty(Event.prototype, "timeStamp", {
    get(this: Event): number | undefined {
      if (!stamps.has(this)) stamps.set(this, readClock());
      return stamps.get(this);
    },
  });
}

export function installClock(frozenTime: number | undefined): void {
  const RealDate = Date;
  const realDateNow = Date.now;
  function now(): number {
    return Math.floor(frozenTime === undefined ? realDateNow() + clock.dateAhead : frozenTime + readClock() - START_MS);
  }
  RealDate.now = now;
  self.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    construct: (target, args, newTarget) =>
      Reflect.construct(target, args.length > 0 ? args : [now()], newTarget) as object,
    apply: () => new RealDate(now()).toString(),
  });
  performance.now = readClock;
  coverEvents();
  if (frozenTime !== undefined) coverOtherClocks(now);
}
