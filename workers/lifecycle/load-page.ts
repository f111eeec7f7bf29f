// The steps that every visit to a state takes.
import type { ScenarioContext, StatecraftScenario } from "../../src/config/types/scenario.js";
import { firstLineOf } from "../../src/shared/errors.js";
import { TIMED_OUT, within } from "../../src/shared/time.js";
import { awaitReadiness } from "../readiness/readiness.js";
import type { Session, SessionOptions } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";
import type { OpenSession } from "./job-code.js";
import { loadScenario } from "./load-scenario.js";
import { navigate } from "./navigate.js";

export interface ScenarioPage {
  session: Session;
  scenario: StatecraftScenario;
  hookContext: ScenarioContext;
}

/** Loads the visit's scenario, and opens a blank page for it. */
export async function openPage(
  run: RunningJob,
  open: OpenSession,
  options: Omit<SessionOptions, "mayRoute"> = {},
): Promise<ScenarioPage> {
  const { visit } = run.task;
  const scenario = await run.step("scenario", () => loadScenario(run.task));
  const mayRoute = Boolean(scenario.beforeNavigate ?? scenario.afterNavigate);
  const session = await run.step("context", () =>
    open({ ...options, mayRoute, isDriven: Boolean(scenario.afterNavigate) }),
  );
  const hookContext: ScenarioContext = {
    page: session.page,
    context: session.context,
    route: { id: visit.routeId, path: visit.routePath },
    state: { id: visit.stateId },
    viewport: { width: visit.viewport.width, height: visit.viewport.height },
    theme: visit.theme,
  };
  return { session, scenario, hookContext };
}

/** Navigates, with the scenario's hooks around that, and waits until the page is ready. */
export async function loadPage(run: RunningJob, { session, scenario, hookContext }: ScenarioPage): Promise<void> {
  await run.step("beforeNavigate", () => scenario.beforeNavigate?.(hookContext));
  let document = await run.step("navigation", () => navigate(session, run));
  if (scenario.afterNavigate) {
    await run.step("afterNavigate", () => scenario.afterNavigate?.(hookContext));
    document = session.frame.documents;
  }
  await run.step("readiness", () =>
    awaitReadiness(session, run, { document, isDriven: Boolean(scenario.afterNavigate) }),
  );
}

/**
 * As `loadPage`, for a visit whose state is not forced yet. Its afterNavigate hook may wait for something that only the
 * state brings, so it gets a short time and fails nothing. Gives what went wrong in the hook, if anything did.
 */
export async function rehearsePage(
  run: RunningJob,
  { session, scenario, hookContext }: ScenarioPage,
): Promise<string | undefined> {
  const patience = run.task.settings.timeouts.readiness / 2;
  let problem: string | undefined;
  await run.step("beforeNavigate", () => scenario.beforeNavigate?.(hookContext));
  await run.step("navigation", () => navigate(session, run));
  await run.step("afterNavigate", async () => {
    const hook = async (): Promise<unknown> => scenario.afterNavigate?.(hookContext);
    const outcome = await within(patience, hook()).catch((error: unknown) => void (problem = firstLineOf(error)));
    if (outcome === TIMED_OUT) problem = `it did not end in ${patience} ms`;
  });
  await run.step("readiness", () =>
    awaitReadiness(session, run, { document: session.frame.documents, isDriven: false }),
  );
  return problem;
}
