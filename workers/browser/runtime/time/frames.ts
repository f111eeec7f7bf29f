// Animation frames. A callback that keeps asking for the next one is parked, until the thread has all motion run to its end.
import { becomesIdle, endOfTask, nextFrame, realNow, realRequestFrame } from "../native.js";
import { clock, runWith, type Cause } from "./clock.js";
import { MOTION_DEPTH, onPaceChange, pace } from "./pace.js";
import { hasTicks, takeTicks } from "./timers.js";

/** Springs cut a longer frame short, or become unstable. */
const FRAME_MS = 50;
/** A framework may ask for each frame from a task of its own, where no chain shows. */
const MAX_FRAMES_IN_A_ROW = 30;
/** A page whose frames are this costly gets the rest of its time in one. */
const REAL_BUDGET_MS = 4000;

const requests = new Map<number, { callback: FrameRequestCallback; cause: Cause }>();
let lastId = 0;
let isFrameAsked = false;
let isFinishing = false;
let framesInARow = 0;
let lastFrameAt = 0;
/** How long motion has run in real time. */
let ranFreely = 0;

function isMotion({ depth }: Cause): boolean {
  return depth >= MOTION_DEPTH || framesInARow > MAX_FRAMES_IN_A_ROW;
}

function run(id: number, motionTime: number): void {
  const request = requests.get(id);
  if (!request) return;
  requests.delete(id);
  try {
    runWith({ ...request.cause, motionTime }, () => request.callback(motionTime));
  } catch (error) {
    reportError(error);
  }
}

function mayRun(cause: Cause): boolean {
  return !isFinishing && pace !== "still" && (pace === "free" || !isMotion(cause));
}

function askForFrame(): void {
  if (isFrameAsked || ![...requests.values()].some(({ cause }) => mayRun(cause))) return;
  isFrameAsked = true;
  realRequestFrame(() => {
    isFrameAsked = false;
    const gap = realNow() - lastFrameAt;
    [framesInARow, ranFreely] = gap < 150 ? [framesInARow + 1, ranFreely + gap] : [0, ranFreely];
    lastFrameAt = realNow();
    for (const [id, { cause }] of Array.from(requests))
      if (mayRun(cause)) run(id, clock.base + (isMotion(cause) ? Math.max(ranFreely, cause.waited) : cause.waited));
    if (requests.size === 0 && gap >= 150) ranFreely = 0;
    askForFrame();
  });
}

export function installFrames(): void {
  self.requestAnimationFrame = (callback) => {
    requests.set(++lastId, { callback, cause: { waited: clock.cause.waited, depth: clock.cause.depth + 1 } });
    askForFrame();
    return lastId;
  };
  self.cancelAnimationFrame = (id) => void requests.delete(id);
  onPaceChange(askForFrame);
}

export function hasMotion(): boolean {
  return requests.size > 0 || hasTicks();
}

/** Promises settle between its callbacks, and a framework gets to render after them. */
async function runFrame(from: number, until: number): Promise<void> {
  for (const tick of takeTicks(from, until)) {
    await Promise.resolve().then(tick).catch(reportError);
    await endOfTask();
  }
  for (const id of Array.from(requests.keys())) {
    run(id, until);
    await endOfTask();
  }
  await becomesIdle(250);
}

/** One more frame, for a script that checks in a loop whether something is there. */
export function nudgeMotion(): Promise<void> {
  return runFrame(clock.base, (clock.base += FRAME_MS));
}

/** Runs `span` ms of motion without waiting for it. What ends is then at its end, and a loop always at the same frame. */
export async function finishMotion(span: number): Promise<boolean> {
  if (!hasMotion()) return false;
  const [from, giveUpAt] = [clock.base, realNow() + REAL_BUDGET_MS];
  isFinishing = true;
  for (let elapsed = 0; elapsed < span && hasMotion();) {
    const step = realNow() < giveUpAt ? FRAME_MS : span - elapsed;
    elapsed += step;
    clock.base = from + elapsed;
    clock.dateAhead += step;
    await runFrame(from, clock.base);
    // What observes sizes and visibility is told only with a real frame, and may carry the motion on.
    if (!hasMotion()) await nextFrame();
  }
  [clock.base, isFinishing, ranFreely] = [from + span, false, 0];
  if (!hasMotion()) framesInARow = 0;
  askForFrame();
  return true;
}
