// Gives scripted motion its span of time. What ends is then at its end, and a loop always at the same frame.
import { SHORT_MS, type MotionOrder, type MotionReport } from "../../../common/page-messages.js";
import { nextFrame, sleep } from "../native.js";
import { clock } from "./clock.js";
import { hasMotion, untilSlowTimer } from "./outlook.js";
import { onPaceChange, pace } from "./pace.js";
import { FRAME_MS, runAhead } from "./run-ahead.js";

/** The thread looks for requests this often, since a page is not told of all of its own, such as an `import()`. */
const SLICE_MS = 500;
/** A span starts at a multiple of this, which evens out the order in which answers came. */
const START_GRAIN_MS = 100;
/** A frame that is out of sight is never painted. */
const FRAME_TIMEOUT_MS = 500;

let end = 0;
/** How much of the page's time has passed in real time since the last span, which is up to the machine. */
let ranFreely = 0;
let freeSince: number | undefined;

onPaceChange(() => {
  ranFreely += clock.time - (freeSince ?? clock.time);
  freeSince = pace === "free" ? clock.time : undefined;
});

function beginSpan({ span, stopAt = Infinity }: MotionOrder): void {
  // Real time counts towards the span, so that this ends at the same time. At least half of it is left.
  const start = Math.ceil((clock.time - (ranFreely % (span / 2))) / START_GRAIN_MS) * START_GRAIN_MS;
  end = Math.min(start + span, clock.actedAt + stopAt);
  ranFreely = 0;
}

/** Runs the next slice of a span. `mayPass` is asked when a slow timer is next, and motion otherwise stops before it. */
export async function runMotion(order: MotionOrder, mayPass = (): boolean => false): Promise<MotionReport> {
  if (order.isFirst) beginSpan(order);
  if (clock.time >= end || !hasMotion()) return { ran: 0, hasMore: false, hasLoop: hasMotion(), hasAsked: false };
  const from = clock.time;
  function goesOnTo(time: number): boolean {
    const slowAt = clock.time + (untilSlowTimer(order.slowAfter) ?? Infinity);
    return hasMotion() && (slowAt > time + FRAME_MS || mayPass());
  }
  const ending = await runAhead(Math.min(end, (Math.floor(from / SLICE_MS) + 1) * SLICE_MS), goesOnTo);
  const isHeldUp = ending === "stopped" && hasMotion();
  // What observes sizes and visibility is told only with a real frame, and may carry the motion on.
  if (!hasMotion()) await Promise.race([nextFrame(), sleep(FRAME_TIMEOUT_MS)]);
  return {
    ran: clock.time - from,
    hasMore: hasMotion() && !isHeldUp && clock.time < end,
    hasLoop: hasMotion() && clock.time >= end,
    hasAsked: ending === "asked",
  };
}

/** A whole span at once, which stops before a slow timer. Gives whether anything moved. */
export async function finishMotion(span: number): Promise<boolean> {
  const from = clock.time;
  const order: MotionOrder = { span, isFirst: true, slowAfter: SHORT_MS, passesSlowTimers: false };
  while ((await runMotion(order)).hasMore) order.isFirst = false;
  return clock.time > from;
}
