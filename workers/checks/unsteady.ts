import type { Check } from "./check.js";

/** The capture job finds this one, since it takes two visits. */
export const unsteady: Check<"unsteady"> = {
  id: "unsteady",
  firesWhen: "A picture differed from its baseline, and a second one differed from the first.",
  defaultLevel: "warn",
  rank: 20,
  isOfVisualChange: true,
};
