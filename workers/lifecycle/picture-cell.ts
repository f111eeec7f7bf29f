// Pictures a cell, checks it, and compares it with its baseline.
import { readFileSync } from "node:fs";
import type { StatecraftScenario } from "../../src/config/types/scenario.js";
import { hasFailed, isOnlyCompared, type Capture, type Cell } from "../../src/protocol/cell.js";
import { observeVisit, runChecks } from "../inspection/run-checks.js";
import { sweepWidths } from "../inspection/sweep.js";
import { blockedActions, tellOfBlockedWrites } from "../inspection/blocked-writes.js";
import type { Exchange } from "../network/log.js";
import { findFailed } from "../network/outages.js";
import { explainCell } from "../origin/explain-cell.js";
import { callMode, modeOf } from "../session/mode.js";
import type { RunningJob } from "../thread/running-job.js";
import { stagedFile } from "../visual/artifacts.js";
import { Camera } from "../visual/camera.js";
import { compareWithBaseline } from "../visual/compare.js";
import { findUnsteadiness } from "../visual/second-look.js";
import { keepTrace } from "../visual/trace.js";
import type { JobSteps } from "./job-code.js";
import type { ScenarioPage } from "./load-page.js";

/** In any other state, a dialog or a notice may be the very thing to picture. */
function showsPageAsItLoads({ steps, mocks, story, otherSide }: Cell, scenario: StatecraftScenario): boolean {
  return (
    !story &&
    !otherSide &&
    !scenario.afterNavigate &&
    steps.length === 0 &&
    mocks.every(({ proof }) => proof === "none")
  );
}

/** How a cell comes by its page. */
export interface Arrival {
  open(): Promise<ScenarioPage>;
  /** Resolves once the page is ready. */
  load(opened: ScenarioPage): Promise<void>;
  onChecked(): Promise<void>;
}

export function pictureCell(run: RunningJob<Cell>, arrival: Arrival): JobSteps<Capture> {
  const { visit: cell, settings } = run.task;
  const camera = new Camera(run);
  const sweepUntil = performance.now() + settings.timeouts.cell * 0.8;
  const found: Partial<Capture> = {};
  const firstPicture = cell.isSecondLook ? readFileSync(stagedFile(run, "screenshot")) : undefined;
  const output = (): Capture => ({
    ...found,
    hasScreenshot: camera.picture !== undefined,
    observations:
      found.observations ?? observeVisit(cell, { unsettled: run.notes.unsettled, blockedWrites: blockedActions(run) }),
  });

  return {
    output,

    async steps() {
      const opened = await arrival.open();
      const { session, scenario, hookContext } = opened;
      found.environment = session.environment;
      await arrival.load(opened);
      if (cell.probeFailure) run.fail({ code: "READINESS_FAILED", message: cell.probeFailure });
      const { network } = session;
      const isMissed = ({ request, sender }: Exchange): boolean =>
        sender !== "server" && request.type !== "websocket" && network.mocks.hasMissed(request);
      const missed = network.log.exchanges.find(isMissed)?.request;
      if (missed) {
        const message = `${missed.method} ${missed.url} stayed real, so the picture does not show this state. A worker or a frame of another origin made it, and there an answer can be replaced but not changed.`;
        run.fail({ code: "MOCK_UNUSED", message });
      }
      // The browser may put its pointer on the top left corner, which would then be hovered in some pictures.
      if (!scenario.afterNavigate && !session.firstStep) session.driver.movePointerAway();
      const png = await run.step("screenshot", () => camera.take(session));
      Object.assign(
        found,
        await run.step("checks", () => runChecks(session, run, png, () => camera.takeAgain(session))),
      );
      // It is only advice, and so fails no cell.
      if (showsPageAsItLoads(cell, scenario))
        found.overlays = await session.runtime.call("findOverlays").catch(() => undefined);
      await arrival.onChecked();
      session.frame.release();
      if (cell.sweepsBetween || scenario.assert) network.beginActing({ hasLoaded: session.hasSettled === true });
      if (cell.sweepsBetween) found.swept = await run.step("sweep", () => sweepWidths(session, run, sweepUntil));
      if (isOnlyCompared(cell)) return;
      if (scenario.assert && modeOf(cell)?.changesText) await callMode(session.page, "undo");
      if (scenario.assert) await session.runtime.setPace("free").catch(() => {});
      const navigation = { requestedUrl: cell.url, url: session.page.url(), status: session.frame.status };
      await run.step("assert", () => scenario.assert?.({ ...hookContext, navigation }));
    },

    async afterSteps({ livePage }) {
      if (livePage && run.failures.length > 0) await camera.keepEvidence(livePage);
      if (livePage && isOnlyCompared(cell))
        found.outage = findFailed(livePage.network.log.exchanges, livePage.isExcused)[0]?.description;
      else tellOfBlockedWrites(run, output().observations);
      camera.putAway();
    },

    async beforeClose({ livePage }, pageFailures) {
      const { picture } = camera;
      const { visual, compared, digests } = (picture && compareWithBaseline(run, picture, camera.masks, found)) ?? {};
      Object.assign(found, { visual, digests });
      // A PNG's header has its width and its height.
      found.pictureHeight =
        picture && Math.round((picture.readUInt32BE(20) / picture.readUInt32BE(16)) * cell.viewport.width);
      const unsteady =
        firstPicture && camera.picture && (await findUnsteadiness(cell, [firstPicture, camera.picture], livePage));
      if (unsteady) found.observations = [...output().observations, unsteady];
      if (!livePage || isOnlyCompared(cell)) return;
      // A first picture that differs is taken again.
      if (cell.isSecondLook || !visual?.diffPath) await explainCell(livePage, run, found, compared);
      if (!settings.trace) return;
      const isFailed = hasFailed(cell, [...run.failures, ...pageFailures], output());
      found.hasTrace = await keepTrace(run, livePage.context, isFailed);
    },
  };
}
