import { withoutHostAndIds } from "../common/subjects.js";
import type { Check } from "./check.js";

export const dataFailed: Check<"data-failed"> = {
  id: "data-failed",
  firesWhen:
    "A data request answered 5xx, 408 or 429, got no answer, or had a GraphQL or tRPC error in its answer, in a state that did not ask for that. Another 4xx, or HTML, counts where the page shows only its message for an outage.",
  defaultLevel: "by effect",
  isForWholePages: true,
  isNeededOnOtherSide: true,
  rank: 15,
  followsFrom: ["READINESS_FAILED"],
  gravity: "loses a function",
  afterVisit: ({ pictured }) =>
    pictured?.outages.map(({ description, calls, isDoubtful }) => ({
      message: `${description}, so the picture may not show this state. If the page does without it, add it to ignore.`,
      // It is the same request whichever way it fails.
      subject: withoutHostAndIds(description.replace(/ (answered|got no answer) .*|(?<= had an error for \S+) .*/, "")),
      failedCalls: calls,
      holdsIfLikeOutage: isDoubtful,
    })),
};
