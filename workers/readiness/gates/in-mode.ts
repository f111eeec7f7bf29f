import { callMode, modeOf } from "../../session/mode.js";
import { listDataTexts } from "../data-texts.js";
import type { Gate } from "../gate.js";
import { steady } from "./steady.js";
import { wholePage } from "./whole-page.js";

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
    await settler.awaitCalm();
    if (changesText && visit.fullPage) await wholePage.pass(context);
  },
};
