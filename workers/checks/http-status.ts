import type { Check } from "./check.js";

export const httpStatus: Check<"http-status"> = {
  id: "http-status",
  firesWhen: "The document answered 4xx or 5xx, and the state's `status` is not that number.",
  defaultLevel: "warn",
  rank: 20,
  afterVisit({ pictured }) {
    if (!pictured || pictured.hasForcedServerFailure) return undefined;
    const { status, expectedStatus } = pictured;
    if (status === null || status < 400 || status === expectedStatus) return undefined;
    return `The document answered ${status}. If this state should, give it status: ${status}.`;
  },
};
