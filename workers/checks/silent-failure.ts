import { withoutHostAndIds } from "../common/subjects.js";
import type { Check } from "./check.js";
import { habitOnFailure } from "./habit.js";

export const silentFailure: Check<"silent-failure"> = {
  id: "silent-failure",
  firesWhen:
    "A request that the state fails is not told to the user: the page says nothing that it does not also say while it loads, or with no data.",
  defaultLevel: "warn",
  rank: 54,
  gravity: "loses a function",
  isOneCausePer: "route",
  sharedRoot: habitOnFailure,
  followsFrom: ["PAGE_ERROR"],
  afterVisit: ({ pictured }) =>
    pictured?.failedRequest === undefined
      ? undefined
      : {
          message: `${pictured.failedRequest} failed, and the page does not tell the user.`,
          subject: withoutHostAndIds(pictured.failedRequest),
          mayBeTold: true,
        },
  yieldsTo: ["stuck-loading", "blank-page", "crash-screen"],
};
