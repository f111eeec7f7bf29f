import { readFileSync, statSync } from "node:fs";
import { PNG } from "pngjs";
import { artifactPath } from "../../src/report/artifacts.js";
import { describeMismatch } from "../../src/report/environment.js";
import { messageOf } from "../../src/shared/errors.js";
import { LIMITS } from "../../src/shared/limits.js";
import type { CellRun } from "../thread/running-job.js";
import { saveArtifact } from "./artifacts.js";
import { difference } from "./diff.js";

/** The header is read first, since a small file can claim a picture that fills the memory. */
function decode(png: Buffer): PNG {
  if (png.toString("latin1", 0, 24).startsWith("version https://git-lfs"))
    throw new Error("it is a Git LFS pointer. Run `git lfs pull`");
  if (png.toString("latin1", 12, 16) !== "IHDR") throw new Error("it is not a PNG");
  if (png.readUInt32BE(16) * png.readUInt32BE(20) > LIMITS.comparedPixels)
    throw new Error(`it has more than ${LIMITS.comparedPixels} pixels`);
  return PNG.sync.read(png);
}

/** Gives what changed, if anything did beyond the tolerance. */
function findChange(run: CellRun, stored: Buffer, png: Buffer): string | undefined {
  const { cell } = run.task;
  const [before, after] = [decode(stored), decode(png)];
  if (Math.max(before.width, after.width) * Math.max(before.height, after.height) > LIMITS.comparedPixels)
    throw new Error("its shape is too different");
  const diff = difference(before, after, cell.visual);
  const { changedPixels } = diff;
  const [oldSize, newSize] = [before, after].map(({ width, height }) => `${width}×${height}`);
  run.outcome.visual = { status: "match", changedPixels, diffPath: null };
  if (oldSize === newSize && changedPixels <= (cell.visual.maxChangedPixels ?? 0)) return undefined;
  saveArtifact(run, "baseline", stored);
  saveArtifact(run, "diff", diff.draw());
  run.outcome.visual = {
    status: "changed",
    changedPixels,
    diffPath: artifactPath(cell, "diff"),
    baselinePath: artifactPath(cell, "baseline"),
  };
  return oldSize === newSize
    ? `The picture differs from its baseline in ${changedPixels} px.`
    : `The picture is ${newSize} px, and its baseline ${oldSize} px.`;
}

export function compareWithBaseline(run: CellRun, png: Buffer): void {
  const { baseline } = run.task.cell;
  if (!baseline) return;
  try {
    const size = statSync(baseline.file, { throwIfNoEntry: false })?.size;
    run.outcome.visual = { status: size === undefined ? "new" : "match", changedPixels: 0, diffPath: null };
    if (size === undefined) return;
    if (size > LIMITS.screenshotBytes) throw new Error(`it has more than ${LIMITS.screenshotBytes} bytes`);
    const stored = readFileSync(baseline.file);
    const change = stored.equals(png) ? undefined : findChange(run, stored, png);
    const mismatch = describeMismatch(baseline.madeOn, run.outcome.environment);
    if (change)
      run.fail({
        code: "VISUAL_CHANGE",
        message: mismatch ? `${change} The baseline was ${mismatch}, which may be the whole cause.` : change,
      });
  } catch (error) {
    run.outcome.visual = { status: "changed", changedPixels: 0, diffPath: null };
    run.fail({
      code: "VISUAL_CHANGE",
      message: `The baseline cannot be compared: ${messageOf(error)}. Restore the file, or approve this picture.`,
    });
  }
}
