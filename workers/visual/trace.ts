import { chmod } from "node:fs/promises";
import type { BrowserContext } from "playwright";
import type { Cell } from "../../src/protocol/cell.js";
import { firstLineOf } from "../../src/shared/errors.js";
import { TIMED_OUT, within } from "../../src/shared/time.js";
import { CHECKS_ACROSS_CELLS } from "../checks/registry.js";
import type { RunningJob } from "../thread/running-job.js";
import { saveArtifact, stagedFile } from "./artifacts.js";

const SAVE_TIMEOUT_MS = 6000;

/** Saves the trace of a cell that failed or still may, and gives whether it did. */
export async function keepTrace(run: RunningJob<Cell>, context: BrowserContext, hasFailed: boolean): Promise<boolean> {
  const { checks } = run.task.visit;
  // A finding across cells is known only later. The publisher drops a trace that is not needed.
  if (!hasFailed && CHECKS_ACROSS_CELLS.every(({ id }) => checks[id] !== "fail")) return false;
  // Makes the folders, with their private mode.
  if (!saveArtifact(run, "trace", Buffer.alloc(0))) return false;
  const path = stagedFile(run, "trace");
  try {
    if ((await within(SAVE_TIMEOUT_MS, context.tracing.stop({ path }))) === TIMED_OUT)
      throw new Error("The page did not answer.");
    await chmod(path, 0o600);
    return true;
  } catch (error) {
    (run.notes.warnings ??= []).push(`Its trace could not be saved: ${firstLineOf(error)}`);
    return false;
  }
}
