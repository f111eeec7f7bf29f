import type { ScenarioContext } from "../../src/config/schema/scenario.js";
import { runChecks } from "../inspection/run-checks.js";
import { startProbe } from "../probe/probe.js";
import { awaitReadiness } from "../readiness/readiness.js";
import type { Session } from "../session/session.js";
import type { CellRun } from "../thread/running-job.js";
import { loadScenario } from "./load-scenario.js";
import { navigate } from "./navigate.js";

/** The steps of a cell's life, in order. */
export async function live(run: CellRun, open: (mayRoute: boolean) => Promise<Session>): Promise<void> {
  const { cell } = run.task;
  const scenario = await run.step("scenario", () => loadScenario(cell.scenario));
  const session = await run.step("context", () => open(Boolean(scenario.beforeNavigate ?? scenario.afterNavigate)));
  const { frame, camera } = session;
  const hookContext: ScenarioContext = {
    page: session.page,
    context: session.context,
    route: { id: cell.routeId, path: cell.routePath },
    state: { id: cell.stateId },
    viewport: { width: cell.viewport.width, height: cell.viewport.height },
    theme: cell.theme,
  };

  const readProbe = cell.purpose === "probe" ? startProbe(session, run) : undefined;
  await run.step("beforeNavigate", () => scenario.beforeNavigate?.(hookContext));
  let document = await run.step("navigation", () => navigate(session, run));
  if (scenario.afterNavigate) {
    await run.step("afterNavigate", () => scenario.afterNavigate?.(hookContext));
    document = frame.documents;
  }
  const settles = !cell.ready && !scenario.afterNavigate;
  await run.step("readiness", () => awaitReadiness(session, run, { document, settles }));
  if (readProbe) run.outcome.probe = await run.step("probe", readProbe);
  if (cell.purpose !== "capture") return;
  if (cell.probeFailure) run.fail({ code: "READINESS_FAILED", message: cell.probeFailure });

  // The browser may put its pointer on the top left corner, which would then be hovered in some pictures.
  if (!scenario.afterNavigate)
    session.cdp.send("Input.dispatchMouseEvent", { type: "mouseMoved", x: -1, y: -1 }).catch(() => {});
  const png = await run.step("screenshot", () => camera.take());
  await run.step("checks", () => runChecks(session, run, png));
  frame.release();
  const navigation = { requestedUrl: cell.url, url: session.page.url(), status: frame.status };
  await run.step("assert", () => scenario.assert?.({ ...hookContext, navigation }));
}
