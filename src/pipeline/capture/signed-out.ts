// Pure: what a cell says when it met a login.
import type { Observation } from "../../protocol/cell.js";
import type { JobResult } from "../../protocol/jobs.js";
import { hasLeftApp } from "../../protocol/left-app.js";

function isOfLogin({ check, spoilsPicture }: Observation): boolean {
  return spoilsPicture === true && (check === "signed-out" || check === "redirected");
}

/** A page that has left for another origin has mostly gone to an identity provider. */
export function isLockedOut(result: JobResult<"capture">): boolean {
  return Boolean(result.output?.observations.some(isOfLogin)) || hasLeftApp(result);
}

/** What else was found is not of the page that the cell is named for. */
export function asSignedOut(observations: Observation[]): Observation[] {
  const told = observations.filter(isOfLogin);
  const message =
    "The page is what a signed-out visitor sees, although the scan has a login. If it is public, set auth: false.";
  return told.length > 0 ? told : [{ check: "signed-out", message, spoilsPicture: true }];
}
