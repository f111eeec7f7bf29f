// Pure: what can be approved.
import { LOST_LABEL } from "./causes/lost.js";
import type { CellRecord, Records } from "./records.js";
import type { Cause, Execution } from "./schema.js";

/** Stands for the pictures that have no baseline yet, wherever a cause's id can. */
export const NEW_PICTURES = "new-pictures";

export function isApprovable({ screenshotPath, failures }: Execution): boolean {
  return screenshotPath !== null && failures.every(({ code }) => code === "VISUAL_CHANGE" || code === "NOT_COMPARED");
}

/** One that fails for its missing baseline has a cause of its own. */
export function isNewPicture({ execution }: CellRecord, { against }: Records): boolean {
  const { screenshotPath, visual, failures } = execution;
  const isSound = failures.every(({ code }) => code === "CHECK_FAILED");
  return !against && screenshotPath !== null && (visual?.status ?? "new") === "new" && isSound;
}

/** A finding can be accepted as known, and a picture as the baseline. A page that throws always fails. */
export function canApprove({ level, symptoms: [root] }: Cause, { against }: Records): boolean {
  const label = root?.label ?? "";
  const isOfPictures = label === "VISUAL_CHANGE" || label === "NOT_COMPARED" || (label === LOST_LABEL && !against);
  return level !== "note" && (/^[a-z]/.test(label) || isOfPictures);
}
