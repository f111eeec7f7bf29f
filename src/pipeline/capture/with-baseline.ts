import fs from "node:fs/promises";
import type { Cell } from "../../protocol/cell.js";
import type { JobResult } from "../../protocol/jobs.js";
import { formatTexts, textsFileOf, unpackTexts } from "../../report/picture-texts.js";
import { outputError } from "../../shared/errors.js";
import type { FollowUps } from "./follow-ups.js";
import type { Standing } from "./other-side/judge.js";

/** `file` is the other side's picture, and `texts` are those in it. */
export async function captureWithBaseline(
  here: FollowUps,
  cell: Cell,
  kind: Standing["kind"],
  { file, texts }: { file: string; texts: string | undefined },
): Promise<JobResult<"capture">> {
  if (kind === "baseline" && texts)
    await fs
      .writeFile(textsFileOf(file), formatTexts(unpackTexts(texts)))
      .catch((error: unknown) => Promise.reject(outputError(file, error)));
  return here.capture({ ...cell, baselines: { baseline: [{ file }], lacks: [], fails: undefined }[kind] });
}
