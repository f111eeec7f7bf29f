// Does one step, as a user would.
import type { Locator } from "playwright";
import { actionOf, type Action, type UserStep } from "../../src/config/schema/steps.js";
import { messageOf } from "../../src/shared/errors.js";
import { playwright } from "../../src/shared/playwright.js";
import { hurryTo } from "../readiness/hurry.js";
import { Settler } from "../readiness/settler.js";
import { askAbout } from "../session/page-runtime.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";
import { listNearestControls } from "./nearest.js";

/** Left for the action itself, however late its element came. */
const LEAST_ACTION_MS = 2000;

const ACTS: Record<Action, (element: Locator, value: UserStep["value"], options: { timeout: number }) => unknown> = {
  click: (element, _, options) => element.click(options),
  fill: (element, value, options) => element.fill(value as string, options),
  select: (element, value, options) => element.selectOption(value as string | string[], options),
  check: (element, value, options) => element.setChecked(value !== false, options),
  press: (element, value, options) => element.press(value as string, options),
  hover: (element, _, options) => element.hover(options),
  focus: (element, _, options) => element.focus(options),
  scroll: (element, _, options) =>
    element.evaluate((target) => target.scrollIntoView({ block: "center", behavior: "instant" }), 0, options),
  waitFor: () => {},
};

/** Of Playwright's long log, the line that says what stood in the way. */
function obstacleIn(error: unknown): string {
  const lines = messageOf(error)
    .replace(/\p{Cc}\[\d+m/gu, "")
    .split("\n")
    .map((line) => line.replace(/^[\s-]*(locator\.\w+: |keyboard\.\w+: )?(Error: )?/, ""));
  return (
    lines.findLast((line) => /intercepts pointer|^element is (not|outside)|did not find some options/.test(line)) ??
    lines[0] ??
    ""
  );
}

async function findElement(session: Session, settler: Settler, action: Action, target: string): Promise<Locator> {
  const matches = session.page.locator(target);
  const visible = matches.filter({ visible: true });
  const timeout = Math.max(1, settler.deadline - performance.now());
  try {
    // Something to scroll to may have no size, as the end of an endless list has.
    const awaited =
      action === "scroll"
        ? matches.first().waitFor({ state: "attached", timeout })
        : visible.first().waitFor({ timeout });
    await hurryTo(awaited, settler);
  } catch (cause) {
    if (!(cause instanceof playwright().errors.TimeoutError)) throw cause;
    const found = (await matches.count()) > 0 ? "What it matches is not visible." : "Nothing matches it.";
    throw new Error(`${found} ${await listNearestControls(session, target)}`, { cause });
  }
  const best = await askAbout(visible, "pickReachable");
  return best < 0 ? matches.first() : visible.nth(best);
}

export async function performStep(session: Session, run: RunningJob, step: UserStep, patience: number): Promise<void> {
  const { action, target } = actionOf(step);
  const deadline = performance.now() + patience;
  session.firstStep ??= { takenAt: performance.now(), url: session.page.url() };
  // What failed before has had its retries.
  session.mocks.failures = 0;
  session.mocks.unrecovered.clear();
  session.frame.followStep();
  session.network.beginActing({ hasLoaded: true });
  const isKeyAlone = action === "press" && step.value === undefined;
  const element = isKeyAlone
    ? undefined
    : await findElement(session, new Settler(session, run, deadline), action, target);
  const timeout = Math.max(Math.min(LEAST_ACTION_MS, patience), deadline - performance.now());
  // The page sees a press coming by itself, and pauses for that.
  if (!["click", "check", "waitFor"].includes(action)) await session.runtime.callEverywhere("pauseBeforeAction");
  try {
    await (element ? ACTS[action](element, step.value, { timeout }) : session.page.keyboard.press(target));
  } catch (cause) {
    throw new Error(`It could not be done: ${obstacleIn(cause)}`, { cause });
  }
}
