import type { Check } from "./check.js";

export const httpStatus: Check<"http-status"> = {
  id: "http-status",
  firesWhen: "The document answered 4xx or 5xx, and the state's `status` is not that number.",
  defaultLevel: "by effect",
  rank: 20,
  gravity: "loses the page",
  isOneCausePer: "route",
  afterVisit({ pictured }) {
    if (!pictured || pictured.hasForcedServerFailure) return undefined;
    const { status, expectedStatus } = pictured;
    if (status === null || status < 400 || status === expectedStatus) return undefined;
    const message = `The document answered ${status}. If this state should, give it status: ${status}.`;
    return { message, spoilsPicture: !pictured.forcesFailure };
  },
};
