import { hasFailed, timeoutFailure, type CellResult, type CellTask, type Evidence } from "../../src/protocol/cell.js";
import { emptyDiagnostics } from "../../src/report/schema.js";
import { logIn } from "../jobs/login.js";
import { Connection } from "../session/connection.js";
import { diagnosticFailures } from "../session/diagnostics.js";
import { noteObstacles } from "../session/server-reach.js";
import { openSession, type Session } from "../session/session.js";
import { runAsOwner } from "../thread/escaped-errors.js";
import { CellRun } from "../thread/running-job.js";
import { compareWithBaseline } from "../visual/compare.js";
import { isTraced, keepTrace } from "../visual/trace.js";
import { live } from "./load-page.js";

function evidenceOf({ cell }: CellTask, session: Session | undefined): Evidence {
  return {
    url: session?.frame.lastOwnURL ?? cell.url,
    hasScreenshot: session?.camera.picture !== undefined,
    diagnostics: session?.diagnostics.snapshot(session.frame.status) ?? emptyDiagnostics(),
  };
}

/** Runs one cell under its deadline, and tears it down whatever happened. A failed cell is a value. */
export function runCell(task: CellTask): Promise<CellResult> {
  const { failOn, timeouts } = task.settings;
  const startedAt = performance.now();
  let session: Session | undefined;
  const run = new CellRun(task, () => evidenceOf(task, session));
  const connection = new Connection(run);

  return runAsOwner(run, async () => {
    const deadline = setTimeout(() => run.stop(timeoutFailure(run.currentStep, timeouts.cell)), timeouts.cell);
    const end = (): void => run.stop();
    const open = async (mayRoute = true): Promise<Session> => (session = await openSession(run, connection, mayRoute));
    (task.cell.purpose === "login" ? logIn(run, open) : live(run, open)).then(end, end);
    await run.stopped;
    clearTimeout(deadline);

    run.enter("teardown");
    await session?.appWatch.finish();
    if (run.failures.length > 0 && !connection.hasCrashed) await session?.camera.keepEvidence();
    session?.camera.putAway();
    // Taken now, so that the noise of closing the page stays out.
    const evidence = evidenceOf(task, session);
    const pageFailures = diagnosticFailures(evidence.diagnostics, failOn);
    if (session?.camera.picture) compareWithBaseline(run, session.camera.picture);
    if (session && isTraced(run) && !connection.hasCrashed) {
      await keepTrace(
        run,
        session.context,
        hasFailed(task.cell, { ...run.outcome, failures: [...run.failures, ...pageFailures] }),
      );
    }
    const fault = await connection.close();
    session?.server?.close();
    if (session) noteObstacles(session, run);
    const crash = run.failures.length > 0 && connection.crashFailure();
    return {
      ...evidence,
      durationMs: Math.round(performance.now() - startedAt),
      failures: crash ? [crash] : [...run.failures, ...pageFailures],
      fault,
      ...run.outcome,
    };
  });
}
