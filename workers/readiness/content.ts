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

/** Gives the page once its content is there or nothing more can bring any, and nothing if time runs out first. */
export async function awaitContent(settler: Settler, start: PageView): Promise<PageView | undefined> {
  const { mocks, requests, runtime } = settler.session;
  let view: PageView | undefined = start;
  let giveUpAt = performance.now() + STARTING_MS;
  const firstActivity = requests.dataActivity;
  let dataActivity = firstActivity;
  let hasWaitedForPoll = false;
  while (view && mocks.held + mocks.failures === 0 && !requests.isHolding) {
    const now = performance.now();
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
    if (now >= settler.deadline - RESERVE_MS) {
      if (!isFetching && dataActivity === firstActivity) break;
      settler.waitingFor = listRequests(open) || "the page to stop showing that it loads.";
      return undefined;
    }
    await runtime.setPace("polling");
    if (view.hasMotion && !isFetching) await runtime.callEverywhere("nudgeMotion");
    view = await settler.awaitCalm();
  }
  return view;
}
