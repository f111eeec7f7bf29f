import { pixelRatioOf } from "../../../src/protocol/visit.js";
import { LIMITS } from "../../../src/shared/limits.js";
import type { Gate, GateContext } from "../gate.js";

const MAX_ROUNDS = 8;

/** Brings all of a page into being, and gives the height to capture in CSS pixels. */
async function unfoldPage({ session: { page, runtime }, run, visit, settler }: GateContext): Promise<number> {
  const { viewport } = visit;
  const limit = Math.floor(LIMITS.pageHeight / pixelRatioOf(visit));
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
    await settler.awaitCalm();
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
  await settler.awaitCalm();
  const height = size.height + size.hiddenInPanel;
  if (height > limit)
    run.notes.warnings = [`The page is ${height} px tall. The picture stops at the limit of ${limit} px.`];
  return Math.min(size.height, limit);
}

export const wholePage: Gate = {
  order: 70,
  appliesTo: ({ visit }) => visit.fullPage,
  async pass(context) {
    context.session.fullHeight = await unfoldPage(context);
  },
};
