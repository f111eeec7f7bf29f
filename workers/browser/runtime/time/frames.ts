// Animation frames. A callback that keeps asking for the next one is parked, until the page's time is run ahead.
import { endOfTask, realNow, realRequestFrame } from "../native.js";
import { clock, reach, readClock, runWith, type Cause } from "./clock.js";
import { isRunningAhead, MOTION_DEPTH, onPaceChange, pace } from "./pace.js";
import { firstTimer } from "./timers.js";

/** A framework may ask for each frame from a task of its own, where no chain shows. */
const MAX_FRAMES_IN_A_ROW = 30;
/** Frames that are further apart are not in a row. */
const LONGEST_GAP_MS = 150;

const requests = new Map<number, { callback: FrameRequestCallback; cause: Cause }>();
let lastId = 0;
let isFrameAsked = false;
let framesInARow = 0;
let lastFrame = { realTime: 0, time: 0 };

function isMotion({ depth }: Cause): boolean {
  return depth >= MOTION_DEPTH || framesInARow > MAX_FRAMES_IN_A_ROW;
}

function run(id: number, time: number): void {
  const request = requests.get(id);
  if (!request) return;
  requests.delete(id);
  try {
    runWith(request.cause, () => request.callback(time));
  } catch (error) {
    reportError(error);
  }
}

function mayRun(cause: Cause): boolean {
  return !isRunningAhead && pace !== "still" && (pace === "free" || !isMotion(cause));
}

function onRealFrame(): void {
  isFrameAsked = false;
  const gap = Math.round(realNow() - lastFrame.realTime);
  framesInARow = gap < LONGEST_GAP_MS ? framesInARow + 1 : 0;
  const due = [...requests].filter(([, { cause }]) => mayRun(cause));
  // Only motion in real time moves the clock, and not past a timer that has yet to fire.
  if (due.some(([, { cause }]) => isMotion(cause)))
    reach(Math.min(lastFrame.time + Math.min(gap, LONGEST_GAP_MS), firstTimer()?.dueAt ?? Infinity));
  lastFrame = { realTime: realNow(), time: clock.time };
  const time = readClock();
  for (const [id] of due) run(id, time);
  askForFrame();
}

function askForFrame(): void {
  if (isFrameAsked || ![...requests.values()].some(({ cause }) => mayRun(cause))) return;
  isFrameAsked = true;
  realRequestFrame(onRealFrame);
}

export function installFrames(): void {
  self.requestAnimationFrame = (callback) => {
    requests.set(++lastId, { callback, cause: { ...clock.cause, depth: clock.cause.depth + 1 } });
    askForFrame();
    return lastId;
  };
  self.cancelAnimationFrame = (id) => void requests.delete(id);
  onPaceChange(askForFrame);
}

export function listFrameRequests(): object[] {
  return [...requests.values()];
}

export function wantsFrame(): boolean {
  return requests.size > 0;
}

/** A frame that the browser does not paint. Promises settle between its callbacks. */
export async function runFrame(): Promise<void> {
  const time = readClock();
  for (const id of Array.from(requests.keys())) {
    run(id, time);
    await endOfTask();
  }
  if (!wantsFrame()) framesInARow = 0;
}
