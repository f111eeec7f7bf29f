import { askForStop, readStop, type StopPlace } from "../clock-stops.js";
import type { Gate, GateContext } from "../gate.js";
import { finishMotion, type Motion } from "../motion.js";
import { settled } from "./settled.js";

/** One motion may set off the next, such as a dialog's after its backdrop's. */
const MAX_ROUNDS = 10;

async function bringToRest(context: GateContext): Promise<void> {
  const { session, settler, visit, run, stepsTaken } = context;
  const place: StopPlace = { of: "timers", stepsTaken };
  const { runtime, requests, page } = session;
  const wasSettled = settled.appliesTo?.(context) ?? true;
  // Settling has stepped the timers by its own rules.
  const firesTimers = !wasSettled && readStop(run, place) === undefined;
  if (!wasSettled && context.isDriven) await runtime.call("awaitQuiet", false, []);
  let hasMoved = false;
  let isSpent = false;
  for (let round = 0; round < MAX_ROUNDS && settler.hasTime; round++) {
    const activity = requests.activity;
    const steps = await runtime.callEverywhere("steadyStep", 0, firesTimers);
    const motion: Motion | undefined = isSpent ? undefined : await finishMotion(context, true);
    if (!motion?.hasMoved && !steps.includes(true)) break;
    hasMoved = true;
    isSpent ||= motion?.isSpent ?? false;
    if (wasSettled && requests.activity !== activity) await settler.awaitCalm();
  }
  const hasLostState =
    hasMoved && firesTimers && visit.ready && (await page.locator(visit.ready).filter({ visible: true }).count()) === 0;
  if (hasLostState) askForStop(run, place, 0);
}

/** `ready` and hooks say when the state is there. Its motion is still brought to an end. */
export const steady: Gate = { order: 78, isBeforeSteps: true, pass: bringToRest };
