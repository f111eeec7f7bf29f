// Captures a cell with the picture of the base commit as its baseline.
import path from "node:path";
import type { KeptPictures } from "../../base/kept-pictures.js";
import type { Cell } from "../../protocol/cell.js";
import type { JobResult } from "../../protocol/jobs.js";
import { artifactFile } from "../../report/artifacts.js";
import { pathOf, withoutQuery } from "../../shared/urls.js";
import type { FollowUps } from "./follow-ups.js";
import { captureWithBaseline } from "./with-baseline.js";
import { hasLeft } from "./other-side/judge.js";

/** The machine's doing, which says nothing of the base's code. */
const NOT_THE_CODES = ["TIMEOUT", "BROWSER_CRASHED", "INTERNAL_ERROR", "SCREENSHOT_FAILED", "NAVIGATION_FAILED"];

export async function captureAgainstBase(
  cell: Cell,
  kept: KeptPictures,
  here: FollowUps,
): Promise<JobResult<"capture">> {
  const base = await kept.read(artifactFile(cell));
  if (!base) throw new Error("A picture of the base was removed during the scan.");
  const { record, leftFor } = base;
  const isUnseen = record.execution.failures.some(({ code }) => NOT_THE_CODES.includes(code));
  // A change that mends a page which crashed has nothing to be compared with, and must not be red for that.
  const kind = base.standing.kind === "fails" && !isUnseen ? "lacks" : base.standing.kind;
  const baseline = { file: path.join(kept.folder, artifactFile(cell)), texts: record.traits.texts };
  let reason = "reason" in base.standing ? base.standing.reason : undefined;
  let own = await captureWithBaseline(here, cell, kind, baseline);
  if (kind === "baseline" && leftFor !== undefined && !hasLeft(cell, own)) {
    reason = `It went to ${withoutQuery(pathOf(leftFor))} instead.`;
    own = await captureWithBaseline(here, { ...cell, isSecondLook: false }, "lacks", baseline);
  }
  const result = { ...own, baseRecord: record };
  if (reason === undefined) return result;
  if (kind === "fails")
    return {
      ...result,
      failures: [
        ...own.failures,
        { code: "OTHER_SIDE_FAILED", message: `Nothing was compared, since the base failed. ${reason}` },
      ],
    };
  const why = base.standing.kind === "fails" ? "it fails on the base" : "the base lacks it";
  return { ...result, warnings: [...(own.warnings ?? []), `It is new, since ${why}. ${reason}`] };
}
