// Waits for a page that is calm, and still looks as if it waits for something itself.
import type { PageView } from "../common/page-messages.js";
import { isBackground } from "../network/kinds.js";
import { listRequests, type Settler } from "./settler.js";

/** A spinner or a blank page with no request behind it is usually an app still starting up. */
const STARTING_MS = 2000;
/** For a timer's request to start. */
const REACTION_MS = 300;
/** Left for the gates that follow. */
const RESERVE_MS = 500;
/** The page's time passes in steps of this size, and no faster than real time, since a server may be at work. */
const STEP_MS = 200;
/** It stands this long for an open request, which may be a long poll. */
const ANSWER_MS = 1000;

/** Gives the page once its content is there or nothing more can bring any, and nothing if time runs out first. */
export async function awaitContent(settler: Settler, start: PageView): Promise<PageView | undefined> {
  const { mocks, requests } = settler.session;
  let view: PageView | undefined = start;
  // By the page's clock, so that a slow machine gives up at the same point.
  let now = 0;
  let giveUpAt = STARTING_MS;
  let nextStepAt = 0;
  let fetchingSince: number | undefined;
  const firstActivity = requests.dataActivity;
  let dataActivity = firstActivity;
  let hasWaitedForPoll = false;
  while (view && mocks.held + mocks.failures === 0 && !requests.isHolding) {
    const { open } = requests;
    // Whatever a request is called, a page that looks like this may be waiting for it.
    const isFetching = view.looksUnfinished
      ? open.length > 0
      : view.hintsAtWaiting && open.some(({ request }) => !isBackground(request));
    if (!isFetching && !view.looksUnfinished) break;
    const hasPolled = requests.dataActivity !== dataActivity;
    if (isFetching || hasPolled)
      [giveUpAt, hasWaitedForPoll, dataActivity] = [now + STARTING_MS, false, requests.dataActivity];
    if (now >= giveUpAt) {
      if (hasWaitedForPoll || view.untilNextPoll === 0) break;
      [giveUpAt, hasWaitedForPoll] = [now + view.untilNextPoll + REACTION_MS, true];
    }
    if (performance.now() >= settler.deadline - RESERVE_MS) {
      if (!isFetching && dataActivity === firstActivity) break;
      settler.waitingFor = listRequests(open) || "the page to stop showing that it loads.";
      return undefined;
    }
    fetchingSince = isFetching ? (fetchingSince ?? performance.now()) : undefined;
    const isStanding = fetchingSince !== undefined && performance.now() - fetchingSince < ANSWER_MS;
    if (!isStanding && performance.now() >= nextStepAt) {
      const startedAt = performance.now();
      settler.session.hasWaitedByLooks = true;
      const passed = await settler.passTime(STEP_MS);
      [now, nextStepAt] = [now + passed, startedAt + passed];
    }
    view = await settler.awaitCalm();
  }
  return view;
}
