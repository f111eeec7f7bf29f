import type { Gate, GateContext } from "../gate.js";
import { motionSpanOf } from "../motion.js";
import { settled } from "./settled.js";

/** One motion may set off the next, such as a dialog's after its backdrop's. */
const MAX_ROUNDS = 10;

async function bringToRest(context: GateContext): Promise<void> {
  const { session, settler, visit, run } = context;
  const { runtime, requests, page } = session;
  const wasSettled = settled.appliesTo?.(context) ?? true;
  // Settling has stepped the timers by its own rules.
  const firesTimers = !wasSettled && visit.clockStops === undefined;
  if (!wasSettled && context.isDriven) await runtime.call("awaitQuiet", false, []);
  let hasMoved = false;
  for (let round = 0, span = motionSpanOf(session); round < MAX_ROUNDS && settler.hasTime; round++) {
    const activity = requests.activity;
    if (!(await runtime.callEverywhere("steadyStep", span, firesTimers)).includes(true)) break;
    hasMoved = true;
    const hasAsked = wasSettled && requests.activity !== activity;
    if (hasAsked) await settler.awaitCalm();
    // A loop never ends, so it gets a fixed number of turns.
    if (round >= 1 && !hasAsked) span = 0;
  }
  const hasLostState =
    hasMoved && firesTimers && visit.ready && (await page.locator(visit.ready).filter({ visible: true }).count()) === 0;
  if (hasLostState) run.notes.clockStops = { 0: 0 };
}

/** `ready` and hooks say when the state is there. Its motion is still brought to an end. */
export const steady: Gate = { order: 78, isBeforeSteps: true, pass: bringToRest };
