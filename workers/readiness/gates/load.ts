import type { Gate } from "../gate.js";

export const load: Gate = {
  order: 10,
  isBeforeSteps: true,
  pass: ({ session: { runtime, server } }) =>
    Promise.race([runtime.call("awaitLoad"), ...(server ? [server.untilPageIsHeld()] : [])]),
  waitingFor: ({ session }) =>
    `the load event${session.requests.describeUnfinished(["document", "script", "stylesheet", "image", "font", "media"])}`,
};
