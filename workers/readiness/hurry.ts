// Moves the page's time while something is awaited, such as a selector, which may come only after a timer or motion.
import { TIMED_OUT, within } from "../../src/shared/time.js";
import { BACK_OFF_MS, SHORT_MS } from "../common/page-messages.js";
import { Settler } from "./settler.js";

/** Most goals are reached by then, and cost no look at the page. */
const FIRST_LOOK_MS = 50;
/** Playwright looks for a selector at least this often, so the goal gets its chance before each step. */
const LOOK_MS = 600;
const FREE_AFTER_MS = 400;
/** For a page that does not get calm, or whose short timers never end. */
const LONGEST_STEPPING_MS = 2 * SHORT_MS;
const MAX_STEPS = 40;

/** Steps come only once the page has its answers, so it is at the same time however long these took. */
async function stepShortTimers(reached: Promise<unknown>, settler: Settler): Promise<void> {
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const wait = (await settler.awaitCalm())?.untilTimer.short;
    if (wait === undefined) return;
    await within(Math.min(wait, LOOK_MS), reached);
    if (settler.hasTime) await settler.passTime(wait);
  }
}

/** The retries of a mocked failure can take many seconds. Other timers run in real time, and only as a last resort. */
async function stepBackOffs(reached: Promise<unknown>, settler: Settler): Promise<void> {
  const { runtime, mocks } = settler.session;
  for (let steps = 0; steps < MAX_STEPS && settler.hasTime;) {
    await within(LOOK_MS, reached);
    const wait = mocks.failures > 0 ? (await settler.awaitCalm())?.untilTimer.any : undefined;
    if (wait === undefined || wait > BACK_OFF_MS) continue;
    await within(LOOK_MS, reached);
    if (!settler.hasTime) return;
    await runtime.callEverywhere("passBackOff", wait);
    steps++;
  }
}

export async function hurryTo(goal: Promise<unknown>, { session, run, deadline }: Settler): Promise<void> {
  const [over, stepped] = [new AbortController(), new AbortController()];
  const reached = goal.finally(() => [over, stepped].forEach((each) => each.abort()));
  if ((await within(FIRST_LOOK_MS, reached)) !== TIMED_OUT) return;
  const stepping = stepShortTimers(reached, new Settler(session, run, deadline, stepped.signal)).catch(() => {});
  if ((await within(FREE_AFTER_MS, reached)) !== TIMED_OUT) return;
  await within(LONGEST_STEPPING_MS, Promise.race([stepping, reached]));
  if (over.signal.aborted) return;
  stepped.abort();
  stepBackOffs(reached, new Settler(session, run, deadline, over.signal)).catch(() => {});
  await session.runtime.setPace("free");
  await reached;
  await session.runtime.setPace("steady");
}
