// The steps that every visit to a state takes.
import { describeStep, type UserStep } from "../../src/config/schema/steps.js";
import type { ScenarioContext, StatecraftScenario } from "../../src/config/types/scenario.js";
import { firstLineOf, messageOf } from "../../src/shared/errors.js";
import { TIMED_OUT, within } from "../../src/shared/time.js";
import { awaitReadiness, type ReadinessOptions } from "../readiness/readiness.js";
import type { Session, SessionOptions } from "../session/session.js";
import { performStep } from "../steps/perform.js";
import type { RunningJob } from "../thread/running-job.js";
import type { OpenSession } from "./job-code.js";
import { loadScenario } from "./load-scenario.js";
import { navigate } from "./navigate.js";

export interface ScenarioPage {
  session: Session;
  scenario: StatecraftScenario;
  hookContext: ScenarioContext;
  /** In its place, for the hooks that run as the page loads. */
  loadContext?: ScenarioContext;
}

/** Loads the visit's scenario, and opens a blank page for it. */
export async function openPage(
  run: RunningJob,
  open: OpenSession,
  options: SessionOptions = {},
): Promise<ScenarioPage> {
  const { visit } = run.task;
  const scenario = await run.step("scenario", () => loadScenario(run.task));
  const session = await run.step("context", () => open({ ...options, isDriven: Boolean(scenario.afterNavigate) }));
  const hookContext: ScenarioContext = {
    page: session.page,
    context: session.context,
    route: { id: visit.routeId, path: visit.routePath },
    state: { id: visit.stateId },
    viewport: { width: visit.viewport.width, height: visit.viewport.height },
    theme: visit.theme,
    ...(visit.mode && { mode: visit.mode }),
  };
  return { session, scenario, hookContext };
}

/** Waits for the page before each step, and until it is ready after the last. */
async function takeSteps(
  session: Session,
  run: RunningJob,
  start: Pick<ReadinessOptions, "document" | "isDriven">,
  take: (step: UserStep, place: string) => Promise<void>,
): Promise<void> {
  const { steps } = run.task.visit;
  for (let stepsTaken = 0; ; stepsTaken++) {
    const step = steps[stepsTaken];
    const options = { ...(stepsTaken === 0 ? start : { isDriven: false }), stepsTaken, isLast: !step };
    await run.step("readiness", () => awaitReadiness(session, run, options));
    if (!step) return;
    // The job starts over, and stops the clock earlier.
    if (run.notes.clockStops) run.stop();
    await run.step("steps", () => take(step, `Step ${stepsTaken + 1} of ${steps.length} (${describeStep(step)})`));
  }
}

/** Navigates, with the scenario's hooks around that, takes the steps, and waits until the page is ready. */
export async function loadPage(run: RunningJob, opened: ScenarioPage): Promise<void> {
  const { session, scenario, loadContext: hookContext = opened.hookContext } = opened;
  await run.step("beforeNavigate", () => scenario.beforeNavigate?.(hookContext));
  let document = await run.step("navigation", () => navigate(session, run));
  if (scenario.afterNavigate) {
    session.network.beginActing({ hasLoaded: false });
    await run.step("afterNavigate", () => scenario.afterNavigate?.(hookContext));
    document = session.frame.documents;
  }
  await takeSteps(session, run, { document, isDriven: Boolean(scenario.afterNavigate) }, (step, place) =>
    performStep(session, run, step, run.task.settings.timeouts.readiness).catch((cause: unknown) => {
      throw new Error(`${place} failed. ${messageOf(cause)}`, { cause });
    }),
  );
}

/**
 * As `loadPage`, for a visit whose state is not forced yet. Its afterNavigate hook and its steps may wait for something
 * that only the state brings, so they get a short time and fail nothing. Gives what went wrong there, if anything did.
 */
export async function rehearsePage(
  run: RunningJob,
  { session, scenario, hookContext }: ScenarioPage,
): Promise<string | undefined> {
  const patience = run.task.settings.timeouts.readiness / 2;
  let problem: string | undefined;
  const note = (what: string, why: string): void => void (problem ??= `${what} failed with the real data: ${why}`);
  await run.step("beforeNavigate", () => scenario.beforeNavigate?.(hookContext));
  await run.step("navigation", () => navigate(session, run));
  if (scenario.afterNavigate) session.network.beginActing({ hasLoaded: false });
  await run.step("afterNavigate", async () => {
    const hook = async (): Promise<unknown> => scenario.afterNavigate?.(hookContext);
    const outcome = await within(patience, hook()).catch((error: unknown) =>
      note("its afterNavigate hook", firstLineOf(error)),
    );
    if (outcome === TIMED_OUT) note("its afterNavigate hook", `it did not end in ${patience} ms`);
  });
  await takeSteps(session, run, { document: session.frame.documents, isDriven: false }, async (step, place) => {
    if (!problem)
      await performStep(session, run, step, patience).catch((error: unknown) => note(place, firstLineOf(error)));
  });
  return problem;
}
