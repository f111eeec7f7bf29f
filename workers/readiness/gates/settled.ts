import { stepThroughRetries, stepThroughShortTimers } from "../clock.js";
import type { Gate, GateContext } from "../gate.js";

/** How long a page may go on looking unfinished once its requests are done. */
const UNFINISHED_MS = 2000;

/** Waits until a page has nothing more to show. Running out of time is noted, and fails nothing. */
async function settle({ session, run, settler }: GateContext): Promise<void> {
  const { mocks, requests, runtime } = session;
  let view = await settler.awaitCalm();
  if (view && mocks.failures === 0) view = await stepThroughShortTimers(settler, view);

  // A spinner or a blank page with no request behind it is usually an app still starting up.
  const giveUpAt = Math.min(performance.now() + UNFINISHED_MS, settler.deadline - 500);
  const isUnexplained = (): boolean => mocks.held + mocks.failures === 0 && !requests.isScenarioHolding;
  while (view?.looksUnfinished && isUnexplained() && performance.now() < giveUpAt) view = await settler.awaitCalm();

  if (view && mocks.failures > 0) view = await stepThroughRetries(settler, view);
  if (view?.isAnimating) {
    // A script's animation, such as a chart's, ends on its next frame once the clock is past it.
    await runtime.call("skipAnimations");
    view = await settler.awaitCalm();
  }
  run.notes.unsettled = view ? undefined : `Settling ran out of time while it waited for ${settler.waitingFor}`;
}

export const settled: Gate = {
  order: 60,
  appliesTo: ({ settles }) => settles,
  pass: settle,
};
