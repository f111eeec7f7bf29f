import type { Check } from "./check.js";

export const notSettled: Check<"not-settled"> = {
  id: "not-settled",
  firesWhen: "Settling ran out of time.",
  defaultLevel: "warn",
  rank: 10,
  gravity: "slight",
  isOneCausePer: "route",
  wordsOfCause: () => "",
  afterVisit: ({ unsettled }) => (unsettled === undefined ? undefined : { message: unsettled, subject: "settling" }),
};
