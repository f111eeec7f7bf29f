import type { Gate } from "../gate.js";

/** The last moment at which the page is only what its load has made it. */
export const asLoaded: Gate = {
  order: 68,
  pass: async ({ session }) => session.beforeScrolling?.(),
};
