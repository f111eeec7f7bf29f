import type { Gate } from "../gate.js";

export const fonts: Gate = {
  order: 90,
  isLastLook: true,
  async pass({ session: { runtime, requests }, run }) {
    for (const family of (await runtime.callEverywhere("awaitFonts")).flat())
      run.warn(`The font "${family}" did not load, so the picture has another in its place.`);
    for (const url of requests.failedStylesheets)
      run.warn(`The stylesheet ${url} did not load, so the picture lacks its styles.`);
  },
  waitingFor: ({ session }) => `fonts${session.requests.describeUnfinished(["font"])}`,
};
