import { isCancellation } from "../../driver/network-errors.js";
import { failedAssets } from "../../network/outages.js";
import type { Gate } from "../gate.js";

export const fonts: Gate = {
  order: 90,
  isPerCell: true,
  isLastLook: true,
  async pass({ session: { runtime, network, isExcused }, run }) {
    for (const family of (await runtime.callEverywhere("awaitFonts")).flat())
      run.warn(`The font "${family}" did not load, so the picture has another in its place.`);
    for (const { request, answeredBy, error = "", status = 0 } of failedAssets(network.log.exchanges, "stylesheet"))
      if (answeredBy !== "mock" && (status >= 400 || !isCancellation(error)) && !isExcused(request))
        run.warn(`The stylesheet ${request.url} did not load, so the picture lacks its styles.`);
  },
  waitingFor: ({ session }) => `fonts${session.requests.describeUnfinished(["font"])}`,
};
