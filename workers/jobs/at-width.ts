// Loads a state anew at a width where a sweep saw defects, and pictures those that are there too.
import { isOnlyCompared, type Observation } from "../../src/protocol/cell.js";
import { pixelRatioOf } from "../../src/protocol/visit.js";
import { artifactPath } from "../../src/report/artifacts.js";
import { LIMITS } from "../../src/shared/limits.js";
import { runChecks } from "../inspection/run-checks.js";
import type { JobCode } from "../lifecycle/job-code.js";
import { loadPage, openPage } from "../lifecycle/load-page.js";
import { explainCell } from "../origin/explain-cell.js";
import { Camera } from "../visual/camera.js";

const MARGIN_PX = 200;

const atWidth: JobCode<"at-width"> = (run, open) => {
  const cell = run.task.visit;
  const { width, height } = cell.viewport;
  let confirmed: Observation[] | undefined;
  return {
    output: () => confirmed,
    async steps() {
      const opened = await openPage(run, open);
      const { session } = opened;
      await loadPage(run, opened);
      if (!session.firstStep) session.driver.movePointerAway();
      const camera = new Camera(run, `${width}px`);
      const png = await run.step("screenshot", () => camera.take(session));
      const { observations } = await run.step("checks", () =>
        runChecks(session, run, png, () => camera.takeAgain(session)),
      );
      confirmed = observations.flatMap((observation) => {
        const { widths } =
          cell.defects.find(({ check, cause }) => check === observation.check && cause === observation.cause) ?? {};
        if (!widths) return [];
        const message = `${observation.message} It shows from ${widths.from} to ${widths.to} px wide.`;
        return { ...observation, message, widths, picture: { path: artifactPath(cell, `${width}px`), width } };
      });
      const bottom = Math.max(0, ...confirmed.map(({ box }) => (box ? box.y + Math.min(box.height, MARGIN_PX) : 0)));
      if (bottom <= height) return;
      // The picture goes on down to the last of them.
      const { maxScroll } = await session.runtime.call("measurePage");
      session.fullHeight = Math.min(bottom + MARGIN_PX, height + maxScroll, LIMITS.pageHeight / pixelRatioOf(cell));
      await run.step("screenshot", () => camera.take(session));
    },
    async beforeClose({ livePage }) {
      if (livePage && !isOnlyCompared(cell)) await explainCell(livePage, run, { observations: confirmed });
    },
  };
};

export default atWidth;
