// When to step the page's clock, one timer at a time. One long jump would fire only the first retry of a back-off.
import { TIMED_OUT, within } from "../../src/shared/time.js";
import { BACK_OFF_MS, SHORT_MS, type PageView } from "../common/page-messages.js";
import type { Settler } from "./settler.js";

/** What is left of SHORT_MS once an error message is up, whose own timer may be short. */
const AFTER_MESSAGE_MS = 400;
/** Nobody could read a message in less. */
const MESSAGE_MS = 1000;
/** No user waits longer for a retry, and an idle time-out that each request sets anew is rarely shorter. */
const LONGEST_BACK_OFF_MS = 70_000;
const FREE_AFTER_MS = 400;
const MAX_STEPS = 40;
const MAX_RETRIES = 10;

async function step(settler: Settler, upTo: { waited?: number; dueIn?: number }): Promise<PageView | undefined> {
  await settler.session.runtime.callEverywhere("fireNextTimers", upTo);
  return settler.awaitCalm();
}

export async function stepThroughShortTimers(settler: Settler, start: PageView): Promise<PageView | undefined> {
  let view: PageView | undefined = start;
  for (let steps = 0; steps < MAX_STEPS && settler.session.mocks.failures === 0; steps++) {
    if (!view?.nextTimer || view.nextTimer.shortestWait > SHORT_MS) break;
    view = await step(settler, { waited: SHORT_MS });
  }
  return view;
}

function hasMore(view: PageView, than: PageView): boolean {
  const known = new Set(than.lines);
  return view.lines.some((line) => !known.has(line));
}

/**
 * Nothing tells a retry's timer from the one that dismisses a toast until it has fired. So this steps on, notes the
 * last step that brought something new, and asks for a rerun that stops there if a later step took something away.
 */
export async function stepThroughRetries(
  settler: Settler,
  start: PageView,
  stepsTaken: number,
): Promise<PageView | undefined> {
  const { session, run } = settler;
  const clockStop = run.task.visit.clockStops?.[stepsTaken];
  let view = start;
  let gains = 0;
  let retries = 0;
  let sinceRetry = 0;
  let horizon = BACK_OFF_MS;
  let hasLost = false;
  let hasLostAlert = false;
  for (let steps = 0; steps < MAX_STEPS && retries < MAX_RETRIES && gains !== clockStop; steps++) {
    const isFinal = view.hasAlert && !view.looksUnfinished;
    if (!view.nextTimer || sinceRetry + view.nextTimer.dueIn > (isFinal ? AFTER_MESSAGE_MS : horizon)) break;
    const failures = session.mocks.failures;
    const activity = session.requests.dataActivity;
    // A loading text may be in any language, and is then known only by how soon it goes.
    const mayBeLoading = view.looksUnfinished || view.hintsAtWaiting || view.nextTimer.shortestWait < MESSAGE_MS;
    sinceRetry += view.nextTimer.dueIn;
    // Set beforehand, in case this step navigates away and ends the cell.
    if (clockStop === undefined) run.notes.clockStops = { [stepsTaken]: gains };
    const next = await step(settler, { dueIn: view.nextTimer.dueIn });
    if (!next) {
      if (!run.isStopped) run.notes.clockStops = undefined;
      return undefined;
    }
    const hasRetried = session.mocks.failures > failures;
    hasLostAlert = !next.hasAlert && (hasLostAlert || view.hasAlert);
    // A spinner that ends in silence, after the toast has gone, says less of the failure than the toast did.
    const hasFinished = view.looksUnfinished && !next.looksUnfinished && !(hasLostAlert && hasLost);
    // A back-off leads to a request. Any other timer that takes a text away ends the message, whatever it puts there.
    const isReplaced =
      !hasRetried && session.requests.dataActivity === activity && !mayBeLoading && hasMore(view, next);
    if ((hasMore(next, view) && !isReplaced) || hasFinished) [gains, hasLost] = [gains + 1, false];
    else if (hasMore(view, next)) hasLost = true;
    if (hasRetried)
      [retries, horizon, sinceRetry] = [
        retries + 1,
        Math.min(LONGEST_BACK_OFF_MS, Math.max(horizon, sinceRetry * 2.5)),
        0,
      ];
    view = next;
  }
  run.notes.clockStops = hasLost && clockStop === undefined ? { [stepsTaken]: gains } : undefined;
  return view;
}

/** Steps through the back-off after a mocked failure, until something that is awaited comes true. */
export async function hurryTo(goal: Promise<unknown>, settler: Settler): Promise<void> {
  let isOver = false;
  const reached = goal.finally(() => (isOver = true));
  async function hurry(): Promise<void> {
    for (let steps = 0; steps < MAX_STEPS && settler.hasTime;) {
      // Playwright looks for a selector at least this often, so the goal gets its chance before each step.
      await within(600, reached);
      if (isOver) return;
      const view = settler.session.mocks.failures > 0 ? await settler.awaitCalm() : undefined;
      await within(600, reached);
      if (isOver || !view?.nextTimer || view.nextTimer.dueIn > BACK_OFF_MS) continue;
      await settler.session.runtime.callEverywhere("fireNextTimers", { dueIn: view.nextTimer.dueIn });
      steps++;
    }
  }
  hurry().catch(() => {});
  // What is awaited may come only after motion, or after a slow timer.
  const { runtime } = settler.session;
  if ((await within(FREE_AFTER_MS, reached)) !== TIMED_OUT) return;
  await runtime.setPace("free");
  await reached;
  await runtime.setPace("steady");
}
