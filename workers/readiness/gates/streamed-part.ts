import type { Gate } from "../gate.js";

/** A document that is still streaming has no load event to say that its styles and scripts are in. */
export const streamedPart: Gate = {
  order: 20,
  isBeforeSteps: true,
  appliesTo: ({ session }) => session.server?.holdsPage ?? false,
  pass: ({ settler }) => settler.awaitCalm(),
};
