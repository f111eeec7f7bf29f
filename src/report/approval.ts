import type { Records } from "./records.js";
import type { Cause, Execution } from "./schema.js";

export function isApprovable({ screenshotPath, failures }: Execution): boolean {
  return screenshotPath !== null && failures.every(({ code }) => code === "VISUAL_CHANGE" || code === "NOT_COMPARED");
}

/** A finding can be accepted as known, and a visual change as the baseline. A page that throws always fails. */
export function canApprove({ level, symptoms: [root] }: Cause, { against }: Records): boolean {
  const label = root?.label ?? "";
  return level !== "note" && (/^[a-z]/.test(label) || (label === "VISUAL_CHANGE" && !against));
}
