import type { Cell } from "../../../src/protocol/cell.js";
import { wordingOf } from "../../../src/shared/screen.js";
import { textsBeforeData, whyNotShown } from "../../common/proof.js";
import type { Gate } from "../gate.js";

/** What a derived state changed proves nothing while it lies outside the picture. */
export const changeInView: Gate = {
  order: 75,
  isPerCell: true,
  // A hook may have scrolled to where the picture should be.
  appliesTo: ({ visit, isDriven }) => !visit.fullPage && !isDriven,
  async pass({ session, visit, settler }) {
    const { derive, realScreens } = visit as Partial<Cell>;
    const { runtime, diagnostics } = session;
    const real = realScreens?.[visit.viewportId];
    if (!derive || !real) return;
    const pictured = { ...(await runtime.call("readScreen")), dialogs: diagnostics.dialogs, isFullPage: false };
    if (!whyNotShown(derive, real, pictured)) return;
    const known = derive === "long-content" ? undefined : real.texts.map(({ text }) => wordingOf(text));
    const hasAdded = await runtime.call("revealAdded", known);
    const takesAway = derive === "loading" || derive === "empty";
    session.isAtData = takesAway && !hasAdded && (await runtime.call("revealText", textsBeforeData(real)));
    if (hasAdded || session.isAtData) await settler.awaitCalm();
  },
};
