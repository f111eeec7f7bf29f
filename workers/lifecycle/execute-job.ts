import type { VisitInputs } from "../../src/protocol/inputs.js";
import type { Evidence, JobResult } from "../../src/protocol/jobs.js";
import type { JobTask } from "../../src/protocol/messages.js";
import { timeoutFailure } from "../../src/protocol/steps.js";
import { emptyDiagnostics, type Diagnostics } from "../../src/report/schema.js";
import { noteSession } from "../login/note-session.js";
import { hear } from "../record/hear.js";
import { Connection } from "../session/connection.js";
import { diagnosticFailures } from "../session/diagnostics.js";
import { noteObstacles } from "../session/server-reach.js";
import { openSession, type Session } from "../session/session.js";
import { runAsOwner } from "../thread/escaped-errors.js";
import { RunningJob } from "../thread/running-job.js";
import type { JobCode, JobEnding } from "./job-code.js";

/** Any other failure may be the machine's doing, and says nothing about the next try. */
const LASTING_FAILURES = ["ASSERTION_FAILED", "VISUAL_CHANGE"];

async function inputsOf(
  { livePage }: JobEnding,
  run: RunningJob,
  diagnostics: Diagnostics,
): Promise<VisitInputs | undefined> {
  const { failures, notes, task } = run;
  const isLasting = failures.every(({ code }) => LASTING_FAILURES.includes(code)) && !notes.unsettled;
  // A page that ran out of time may not answer.
  if (!livePage || task.kind === "login" || failures.some(({ code }) => code === "TIMEOUT")) return undefined;
  const { inputs: log, driver, frame } = livePage;
  const said = JSON.stringify([diagnostics, failures, notes.warnings]);
  const inputs = await (isLasting ? log.describe(driver, frame.documents, said) : log.describeBroken());
  // Inputs are stored and named in the terminal, and a request may hold the password.
  return inputs && notes.passwords
    ? { ...inputs, reads: [], pinned: [], doubts: ["a password is typed in it"] }
    : inputs;
}

/** Runs one job under its deadline, and tears it down whatever happened. A failed job is a value. */
export function executeJob(task: JobTask, code: JobCode): Promise<JobResult> {
  const { failOn, timeouts } = task.settings;
  const startedAt = performance.now();
  let session: Session | undefined;
  const evidence = (): Evidence<JobResult["output"]> => ({
    url: session?.frame.lastOwnURL ?? task.visit.url,
    diagnostics: session?.diagnostics.snapshot(session.frame.status) ?? emptyDiagnostics(),
    output: job.output?.(),
  });
  const run = new RunningJob(task, evidence);
  const connection = new Connection(run);
  const job = code(run, async (options) => (session = await openSession(run, connection, options)));
  const ending = (): JobEnding => ({ livePage: connection.hasCrashed ? undefined : session });

  return runAsOwner(run, async () => {
    const deadline = setTimeout(() => run.stop(timeoutFailure(run.currentStep, timeouts.cell)), timeouts.cell);
    const end = (): void => run.stop();
    let hasEnded = false;
    job
      .steps()
      .then(() => (hasEnded = true))
      .then(end, end);
    await run.stopped;
    clearTimeout(deadline);

    run.enter("teardown");
    await session?.appWatch.finish();
    if (session && !connection.hasCrashed) await noteSession(session, run);
    if (session && !connection.hasCrashed && task.recording && !task.recording.replay)
      run.notes.heard = await hear(session, run);
    await job.afterSteps?.(ending());
    // Taken now, so that the noise of closing the page stays out.
    const { url, diagnostics } = evidence();
    const pageFailures = diagnosticFailures(diagnostics, failOn);
    await job.beforeClose?.(ending(), pageFailures);
    const inputs = await inputsOf(ending(), run, diagnostics);
    // Steps that were cut short may still be at work on the page.
    if (session && hasEnded && run.failures.length === 0) await connection.keepPage(session.driver);
    const fault = await connection.close();
    session?.server?.close();
    if (session) noteObstacles(session, run);
    const crash = run.failures.length > 0 && connection.crashFailure();
    return {
      ...run.notes,
      url,
      diagnostics,
      output: job.output?.(),
      durationMs: Math.round(performance.now() - startedAt),
      failures: crash ? [crash] : [...run.failures, ...pageFailures],
      fault,
      inputs: [inputs],
    };
  });
}
