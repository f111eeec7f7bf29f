import { timeoutFailure, type CellResult, type CellTask } from "../src/contracts/cell.js";
import { emptyDiagnostics } from "../src/contracts/report.js";
import { CellRun } from "./cell-run.js";
import { Connection } from "./connection.js";
import { diagnosticFailures } from "./diagnostics.js";
import { live } from "./life.js";
import { openSession, type Session } from "./session.js";

/** Runs one cell under its deadline, and tears it down whatever happened. A failed cell is a value. */
export async function runCell(task: CellTask): Promise<CellResult> {
  const { cell, settings } = task;
  const startedAt = performance.now();
  const run = new CellRun(task);
  const connection = new Connection(run);
  let session: Session | undefined;

  const deadline = setTimeout(
    () => run.stop(timeoutFailure(run.currentStep, settings.timeouts.cell)),
    settings.timeouts.cell,
  );
  const end = (): void => run.stop();
  live(run, async () => (session = await openSession(run, connection))).then(end, end);
  await run.stopped;
  clearTimeout(deadline);

  run.enter("teardown");
  if (run.failures.length > 0 && !connection.hasCrashed) await session?.camera.keepEvidence();
  const diagnostics = session?.diagnostics.finish(session.frame.status) ?? emptyDiagnostics();
  const fault = await connection.close();
  const hasScreenshot = (await session?.camera.isSaved()) ?? false;
  const crash = run.failures.length > 0 && connection.crashFailure();
  return {
    url: session?.frame.lastOwnURL ?? cell.url,
    durationMs: Math.round(performance.now() - startedAt),
    hasScreenshot,
    failures: crash ? [crash] : [...run.failures, ...diagnosticFailures(diagnostics, settings.failOn)],
    diagnostics,
    fault,
    writeError: session?.camera.writeError,
  };
}
