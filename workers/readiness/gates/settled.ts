import { stepThroughRetries, stepThroughShortTimers } from "../clock.js";
import { awaitContent } from "../content.js";
import type { Gate, GateContext } from "../gate.js";

/** Waits until a page has nothing more to show. Running out of time is noted, and fails nothing. */
async function settle({ session, run, settler, isDriven }: GateContext): Promise<void> {
  const { mocks, runtime } = session;
  let view = await settler.awaitCalm();
  // A short timer could take away what a hook has just brought about.
  if (view && mocks.failures === 0 && (!isDriven || view.looksUnfinished))
    view = await stepThroughShortTimers(settler, view);
  if (view) view = await awaitContent(settler, view);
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
  // A hook says when the page is ready, but cannot know what will come of the state's own mocks.
  appliesTo: ({ visit, isDriven }) => !visit.ready && (!isDriven || visit.mocks.some(({ proof }) => proof !== "none")),
  pass: settle,
};
