import { chmod } from "node:fs/promises";
import type { BrowserContext } from "playwright";
import { firstLineOf } from "../../src/shared/errors.js";
import { TIMED_OUT, within } from "../../src/shared/time.js";
import type { CellRun } from "../thread/running-job.js";
import { saveArtifact, stagedFile } from "./artifacts.js";

const SAVE_TIMEOUT_MS = 6000;

/** Never for the login, whose trace would hold the password. */
export function isTraced({ task }: CellRun): boolean {
  return task.settings.trace && task.cell.purpose === "capture";
}

/** Whether a finding across cells will fail this one is known only later. The publisher drops a trace that is not needed. */
export async function keepTrace(run: CellRun, context: BrowserContext, hasFailed: boolean): Promise<void> {
  const { checks } = run.task.cell;
  if (!hasFailed && checks["same-as-sibling"] !== "fail" && checks["theme-ignored"] !== "fail") return;
  // Makes the folders, with their private mode.
  if (!saveArtifact(run, "trace", Buffer.alloc(0))) return;
  const path = stagedFile(run, "trace");
  try {
    if ((await within(SAVE_TIMEOUT_MS, context.tracing.stop({ path }))) === TIMED_OUT)
      throw new Error("The page did not answer.");
    await chmod(path, 0o600);
    run.outcome.hasTrace = true;
  } catch (error) {
    (run.outcome.warnings ??= []).push(`Its trace could not be saved: ${firstLineOf(error)}`);
  }
}
