// Captures a cell with the picture of the base commit as its baseline.
import path from "node:path";
import type { KeptPictures } from "../../base/kept-pictures.js";
import type { Cell } from "../../protocol/cell.js";
import type { JobResult } from "../../protocol/jobs.js";
import { artifactFile } from "../../report/artifacts.js";
import type { FollowUps } from "./follow-ups.js";
import { captureWithBaseline } from "./with-baseline.js";
import { hasLeft } from "./other-side/judge.js";

export async function captureAgainstBase(
  cell: Cell,
  kept: KeptPictures,
  here: FollowUps,
): Promise<JobResult<"capture">> {
  const base = await kept.read(artifactFile(cell));
  if (!base) throw new Error("A picture of the base was removed during the scan.");
  const { record, leftFor } = base;
  const baseline = { file: path.join(kept.folder, artifactFile(cell)), texts: record.traits.texts };
  let { kind, reason } = base;
  let own = await captureWithBaseline(here, cell, kind, baseline);
  if (kind === "baseline" && leftFor !== undefined && cell.steps.length === 0 && !hasLeft(cell, own)) {
    const { pathname } = new URL(leftFor);
    // Anywhere else may be a login, which says nothing of the page.
    const isLogin = record.execution.findings.some(
      ({ level, check }) => level === "fail" && /signed-out|redirected/.test(check),
    );
    [kind, reason] = [isLogin ? "fails" : "lacks", `It went to ${pathname} instead.`];
    own = await captureWithBaseline(here, { ...cell, isSecondLook: false }, kind, baseline);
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
  const note =
    kind === "lacks" ? "It is new, since the base lacks it." : "It is compared with a base that did not go well.";
  return { ...result, warnings: [...(own.warnings ?? []), `${note} ${reason}`] };
}
