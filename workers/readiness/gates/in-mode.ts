import { callMode, modeOf } from "../../session/mode.js";
import { listDataTexts } from "../data-texts.js";
import type { Gate, GateContext } from "../gate.js";
import { steady } from "./steady.js";
import { wholePage } from "./whole-page.js";

/** A script that fits its items into a bar has measured the shorter words, and does so again when the window changes. */
async function promptMeasuring({ session: { page, runtime } }: GateContext): Promise<void> {
  const size = page.viewportSize();
  if (!size) return;
  for (const width of [size.width + 1, size.width]) {
    await page.setViewportSize({ ...size, width });
    await runtime.call("followResize");
  }
}

/** After the page has been scrolled through and its timers have run, either of which may hydrate a part of it. */
export const inMode: Gate = {
  order: 72,
  appliesTo: ({ visit }) => modeOf(visit)?.inPage !== undefined,
  async pass(context) {
    const { session, visit, settler } = context;
    const { changesText } = modeOf(visit) ?? {};
    await steady.pass(context);
    await settler.awaitCalm();
    const data = changesText ? await listDataTexts(session.network.log.exchanges) : [];
    if (changesText) session.network.endHonesty();
    await callMode(session.page, "onceReady", data);
    // A resize closes menus, and time takes messages away.
    const isAsLoaded = context.stepsTaken === 0 && !context.isDriven && session.mocks.failures === 0;
    if (changesText && isAsLoaded) await promptMeasuring(context);
    await settler.awaitCalm();
    if (changesText && visit.fullPage) await wholePage.pass(context);
  },
};
