import { readFileSync, statSync } from "node:fs";
import { baselineOn, type Capture, type Cell } from "../../src/protocol/cell.js";
import { artifactFile, artifactPath } from "../../src/report/artifacts.js";
import { describeMismatch } from "../../src/report/environment.js";
import { parseTexts, textsFileOf, unpackTexts } from "../../src/report/picture-texts.js";
import type { Execution } from "../../src/report/schema.js";
import { findTwins, toWording } from "../../src/report/wordings.js";
import { Alignment } from "../../src/shared/alignment/alignment.js";
import { messageOf } from "../../src/shared/errors.js";
import { LIMITS } from "../../src/shared/limits.js";
import { decodePicture, digestPixels } from "../../src/shared/pictures.js";
import type { Box } from "../common/page-messages.js";
import type { RunningJob } from "../thread/running-job.js";
import { alignedDiff } from "./aligned-diff.js";
import { saveArtifact } from "./artifacts.js";
import { difference } from "./diff.js";
import { alignOldMasks } from "./old-masks.js";
import type { Compared } from "./regions.js";

type Visual = NonNullable<Execution["visual"]>;

export interface Comparison {
  visual: Visual;
  /** Present if anything changed beyond the tolerance. */
  change?: string;
  compared?: Compared | undefined;
  digests?: Capture["digests"];
}

/** Only the texts of a picture that has changed are read. */
function readTexts(baselineFile: string, packed: string | undefined): Compared["texts"] {
  const file = textsFileOf(baselineFile);
  const isThere = packed !== undefined && statSync(file, { throwIfNoEntry: false })?.isFile();
  return { before: isThere ? parseTexts(readFileSync(file)) : undefined, after: packed ? unpackTexts(packed) : [] };
}

function compare(
  run: RunningJob<Cell>,
  stored: Buffer,
  png: Buffer,
  oldMasks: Box[],
  getTexts: () => Compared["texts"],
): Comparison {
  const cell = run.task.visit;
  if (stored.equals(png)) return { visual: { status: "match", changedPixels: 0, diffPath: null } };
  const [before, after] = [decodePicture(stored), decodePicture(png)];
  if (Math.max(before.width, after.width) * Math.max(before.height, after.height) > LIMITS.comparedPixels)
    throw new Error("its shape is too different");
  alignOldMasks(before, after, oldMasks, after.width / cell.viewport.width);
  const { changedPixels } = difference(before, after, cell.visual);
  const [oldSize, newSize] = [before, after].map(({ width, height }) => `${width}×${height}`);
  if (oldSize === newSize && changedPixels <= (cell.visual.maxChangedPixels ?? 0))
    return { visual: { status: "match", changedPixels, diffPath: null } };
  const paths = { diffPath: artifactPath(cell, "diff"), baselinePath: artifactPath(cell, "baseline") };
  const visual: Visual = { status: "changed", changedPixels, ...paths };
  const change =
    oldSize === newSize
      ? `The picture differs from its baseline in ${changedPixels} px.`
      : `The picture is ${newSize} px, and its baseline ${oldSize} px.`;
  // A first look that differs is only the reason for a second, so nobody would see its diff.
  if (!cell.isSecondLook) return { visual, change };
  saveArtifact(run, "baseline", stored);
  const texts = getTexts();
  const twins = findTwins((texts.before ?? []).map(toWording), texts.after.map(toWording));
  const diff = alignedDiff(new Alignment({ before, after }, after.width / cell.viewport.width, twins), cell.visual);
  saveArtifact(run, "diff", diff.png);
  return {
    visual,
    change,
    compared: { ...diff.compared, texts },
    digests: { baseline: digestPixels(before), picture: digestPixels(after) },
  };
}

/** Fails the cell if its picture has changed. */
export function compareWithBaseline(
  run: RunningJob<Cell>,
  png: Buffer,
  masks: Box[],
  { environment, texts }: Pick<Capture, "environment" | "texts">,
): Comparison | undefined {
  if (!run.task.visit.baselines) return undefined;
  const baseline = baselineOn(run.task.visit, environment);
  if (!baseline) return { visual: { status: "new", changedPixels: 0, diffPath: null } };
  try {
    const size = statSync(baseline.file, { throwIfNoEntry: false })?.size;
    if (size === undefined) throw new Error("the manifest lists it, and the file is gone");
    if (size > LIMITS.screenshotBytes) throw new Error(`it has more than ${LIMITS.screenshotBytes} bytes`);
    const { visual, change, compared, digests } = compare(
      run,
      readFileSync(baseline.file),
      png,
      baseline.hasOldMasks ? masks : [],
      () => readTexts(baseline.file, texts),
    );
    const mismatch = describeMismatch(baseline.madeOn, environment);
    if (change)
      run.fail({
        code: "VISUAL_CHANGE",
        message: mismatch ? `${change} The baseline was ${mismatch}, which may be the whole cause.` : change,
      });
    // In another browser every text may differ, and that is one cause.
    return { visual, digests, compared: mismatch ? undefined : compared };
  } catch (error) {
    run.fail({
      code: "VISUAL_CHANGE",
      message: `The baseline ${artifactFile(run.task.visit)} cannot be compared: ${messageOf(error)}. Restore the file, or approve this picture.`,
    });
    return { visual: { status: "changed", changedPixels: 0, diffPath: null } };
  }
}
