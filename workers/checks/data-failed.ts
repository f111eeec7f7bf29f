import type { Check } from "./check.js";

export const dataFailed: Check<"data-failed"> = {
  id: "data-failed",
  firesWhen: "A data request answered 5xx, 408 or 429, or got no answer, in a state that did not ask for that.",
  defaultLevel: "warn",
  isForWholePages: true,
  rank: 15,
  afterVisit({ pictured }) {
    const [first, ...others] = pictured?.outages ?? [];
    if (!first) return undefined;
    const more = others.length > 0 ? ` (and ${others.length} more)` : "";
    return `${first}${more}, so the picture may not show this state. If the page does without it, add it to ignore.`;
  },
};
