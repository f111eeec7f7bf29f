import { LIMITS } from "../../../src/shared/limits.js";
import type { CellRun } from "../../thread/running-job.js";
import type { Subject } from "../../visual/camera.js";

const MAX_ROUNDS = 8;

/** Brings all of a page into being, and gives the height to capture in CSS pixels. */
export async function unfoldPage(
  { page, runtime }: Subject,
  run: CellRun,
  awaitCalm: () => Promise<unknown>,
): Promise<number> {
  const { viewport, context } = run.task.cell;
  const limit = Math.floor(LIMITS.pageHeight / (viewport.deviceScaleFactor ?? context.deviceScaleFactor ?? 1));
  let viewportHeight = page.viewportSize()?.height ?? viewport.height;
  let size = await runtime.call("measurePage");
  let scrolledTo = 0;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const before = size;
    if (size.hiddenInPanel > 0) {
      // An app shell is as tall as the window, so only a taller window shows the rest of its panel.
      viewportHeight = Math.min(limit, viewportHeight + size.hiddenInPanel);
      await page.setViewportSize({ width: viewport.width, height: viewportHeight });
    } else {
      // Scrolled rather than stretched, which would inflate everything that is sized in vh.
      scrolledTo = await runtime.call("scrollThrough", scrolledTo, limit);
    }
    await awaitCalm();
    size = await runtime.call("measurePage");
    if (before.hiddenInPanel > 0 && size.hiddenInPanel === before.hiddenInPanel && viewportHeight < limit) {
      // The panel has a height of its own, and stretching did nothing for it.
      await page.setViewportSize({ width: viewport.width, height: viewport.height });
      size = { ...(await runtime.call("measurePage")), hiddenInPanel: 0 };
      break;
    }
    if (size.hiddenInPanel === 0 ? size.height === before.height || scrolledTo >= limit : viewportHeight === limit)
      break;
  }
  await runtime.call("scrollToTop");
  await awaitCalm();
  const height = size.height + size.hiddenInPanel;
  if (height > limit)
    run.outcome.warnings = [`The page is ${height} px tall. The picture stops at the limit of ${limit} px.`];
  return Math.min(size.height, limit);
}
