import type { Gate } from "../gate.js";

export const fonts: Gate = {
  order: 90,
  isLastLook: true,
  pass: ({ session }) => session.runtime.call("awaitFonts"),
  waitingFor: ({ session }) => `fonts${session.requests.describeUnfinished(["font"])}`,
};
