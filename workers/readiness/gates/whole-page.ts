import { pixelRatioOf } from "../../../src/protocol/visit.js";
import { LIMITS } from "../../../src/shared/limits.js";
import type { Gate, GateContext } from "../gate.js";

/** A list that grows each time that its end is reached may do so for ever. */
const MAX_ROUNDS = 8;

/** Passes every part of the page through the viewport, so that lazy content loads. Gives the height to capture. */
async function unfoldPage({ session: { runtime }, run, visit, settler }: GateContext): Promise<number> {
  const limit = Math.floor(LIMITS.pageHeight / pixelRatioOf(visit));
  let extent = await runtime.call("measurePage");
  let reached = 0;
  const end = (): number => Math.min(extent.maxScroll, limit - extent.view.height);
  for (let round = 0; round < MAX_ROUNDS && reached < end(); round++) {
    while (reached < end()) {
      reached = Math.min(end(), reached + extent.scrolling.height * 0.9 + 1);
      await runtime.call("scrollMainTo", reached);
    }
    await settler.awaitCalm();
    extent = await runtime.call("measurePage");
  }
  if (extent.scrolled > 0) {
    await runtime.call("scrollMainTo", 0);
    await settler.awaitCalm();
  }
  const height = Math.round(extent.view.height + extent.maxScroll);
  if (height > limit) run.warn(`The page is ${height} px tall. The picture stops at the limit of ${limit} px.`);
  else if (reached < end())
    run.warn("The page grows each time that it is scrolled to its end. The picture stops before that.");
  for (const selector of await runtime.call("findOtherPanels"))
    run.warn(`The panel ${selector} scrolls by itself, and the picture shows only a part of it.`);
  return Math.min(height, limit);
}

export const wholePage: Gate = {
  order: 70,
  isPerCell: true,
  appliesTo: ({ visit }) => visit.fullPage,
  async pass(context) {
    context.session.fullHeight = await unfoldPage(context);
  },
};
