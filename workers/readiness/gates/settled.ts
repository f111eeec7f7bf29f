import type { PageView } from "../../common/page-messages.js";
import { stepThroughRetries, stepThroughShortTimers } from "../clock.js";
import { awaitContent } from "../content.js";
import { finishMotion } from "../motion.js";
import type { Gate, GateContext } from "../gate.js";

/** Waits until a page has nothing more to show. Running out of time is noted, and fails nothing. */
async function settle(context: GateContext): Promise<void> {
  const { session, run, visit, settler, isDriven, isLast, stepsTaken, signal } = context;
  const { mocks, runtime } = session;
  // A short timer could take away what a hook has just brought about, or what `ready` has just seen.
  const isThere = isDriven || (isLast && visit.ready !== undefined);
  async function awaitShortTimers(): Promise<PageView | undefined> {
    const calm = await settler.awaitCalm();
    return calm && (!isThere || calm.looksUnfinished) ? stepThroughShortTimers(settler, calm) : calm;
  }
  await runtime.setPace("steady");
  let view = await awaitShortTimers();
  // Content may wait for an intro to end, or for a script that checks in a loop.
  if (view?.hasMotion && (await finishMotion(context, false)).hasMoved) view = await awaitShortTimers();
  if (view) view = await awaitContent(settler, view);
  if (view && mocks.failures > 0 && !(isLast && visit.ready))
    view = await stepThroughRetries(settler, view, stepsTaken);
  // The page has moved on, and the next document's own settling may be over already.
  if (signal.aborted) return;
  session.hasSettled = view !== undefined;
  run.notes.unsettled = view ? undefined : `Settling ran out of time while it waited for ${settler.waitingFor}`;
}

export const settled: Gate = {
  order: 60,
  isBeforeSteps: true,
  // A hook says when the page is ready, but cannot know what will come of the state's own mocks.
  appliesTo: ({ visit, isDriven, isLast, stepsTaken }) =>
    !isLast || stepsTaken > 0 || (!visit.ready && (!isDriven || visit.mocks.some(({ proof }) => proof !== "none"))),
  pass: settle,
};
