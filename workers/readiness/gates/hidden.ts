import type { Gate } from "../gate.js";

/** After settling, which may bring a banner, and before the page is scrolled through. */
export const hidden: Gate = {
  order: 65,
  isPerCell: true,
  isBeforeSteps: true,
  isLastLook: true,
  appliesTo: ({ visit }) => visit.hide.length + visit.css.length > 0,
  async pass({ session, run }) {
    const [[invalid]] = await session.runtime.callEverywhere("finishHiding");
    if (invalid === undefined) return;
    const message = `hide: ${JSON.stringify(invalid)} is not a CSS selector. Write one such as "#banner". Playwright's own kinds, such as text=, do not work here.`;
    run.stop({ code: "READINESS_FAILED", message });
  },
  waitingFor: () => "the page to take hide and css",
};
