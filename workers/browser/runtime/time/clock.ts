// The page's time does not depend on how fast the machine is. `performance.now` stands still, and is ahead only inside a
// timer or a frame, by as much as that callback has waited. So a tween or a debounce ends, and always at the same time.
import { afterTask } from "../native.js";

/** A script that waits for the time in a loop has to see it move. */
const BUSY_WAIT = { afterReads: 2000, msARead: 0.01 };

/** What led to the running callback. */
export interface Cause {
  /** The delays of the timers in its chain, added up. */
  waited: number;
  /** How many timers and frames the chain has had. */
  depth: number;
  /** For a frame or a tick of motion: its time. */
  motionTime?: number;
}

const NO_CAUSE: Cause = { waited: 0, depth: 0 };

export const clock = {
  /** What `performance.now` gives outside any callback. Only finishing motion moves it. */
  base: 1000,
  /** How far a running `Date` is ahead of the real one. */
  dateAhead: 0,
  cause: NO_CAUSE,
};

let reads = 0;

/** The cause also holds for the code that awaited the callback. */
export function runWith(cause: Cause, callback: () => void): void {
  clock.cause = cause;
  afterTask(() => {
    if (clock.cause === cause) clock.cause = NO_CAUSE;
  });
  callback();
}

function busyWait(): number {
  if (reads++ === 0) queueMicrotask(() => (reads = 0));
  return Math.max(0, reads - BUSY_WAIT.afterReads) * BUSY_WAIT.msARead;
}

function pageNow(): number {
  const { motionTime, waited } = clock.cause;
  return motionTime ?? clock.base + waited;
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

export function installClock(frozenTime: number | undefined): void {
  const RealDate = Date;
  const realDateNow = Date.now;
  const start = clock.base;
  function now(): number {
    if (frozenTime === undefined) return Math.floor(realDateNow() + clock.dateAhead);
    const { motionTime, waited } = clock.cause;
    return Math.floor(frozenTime + (motionTime === undefined ? waited : motionTime - start) + busyWait());
  }
  RealDate.now = now;
  self.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    construct: (target, args, newTarget) =>
      Reflect.construct(target, args.length > 0 ? args : [now()], newTarget) as object,
    apply: () => new RealDate(now()).toString(),
  });
  performance.now = () => pageNow() + busyWait();
  if (frozenTime !== undefined) coverOtherClocks(now);
}
