import type { Cell } from "../../../src/protocol/cell.js";
import { wordingOf } from "../../../src/shared/screen.js";
import type { Gate } from "../gate.js";

/** What a derived state changed proves nothing while it lies outside the picture. */
export const changeInView: Gate = {
  order: 75,
  // A hook may have scrolled to where the picture should be.
  appliesTo: ({ visit, isDriven }) => !visit.fullPage && !isDriven,
  async pass({ session, visit, settler }) {
    const { derive, realScreens } = visit as Partial<Cell>;
    const real = realScreens?.[visit.viewportId];
    if (!real) return;
    const known = derive === "long-content" ? undefined : real.texts.map(({ text }) => wordingOf(text));
    if (await session.runtime.call("revealChange", known)) await settler.awaitCalm();
  },
};
