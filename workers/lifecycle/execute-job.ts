import { isOnlyJudged } from "../../src/protocol/cell.js";
import type { VisitInputs } from "../../src/protocol/inputs.js";
import type { Evidence, JobNotes, JobResult } from "../../src/protocol/jobs.js";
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
import type { JobCode, JobEnding, JobSteps, RunNext } from "./job-code.js";

/** A job's page. Several cells may take their turns on it. */
interface Stage {
  connection?: Connection;
  session?: Session;
}

interface Turn {
  run: RunningJob;
  job: JobSteps<JobResult["output"]>;
  /** As things stand when it is called. */
  result(): JobResult;
}

async function inputsOf(
  { livePage }: JobEnding,
  run: RunningJob,
  diagnostics: Diagnostics,
): Promise<VisitInputs | undefined> {
  const { failures, notes, task } = run;
  const isLasting = failures.every(isOnlyJudged) && !notes.unsettled;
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

/** What the engine wants to know of a load, once for all the cells on it. */
async function noteLoad(session: Session, run: RunningJob): Promise<void> {
  const { recording } = run.task;
  await noteSession(session, run);
  if (recording && !recording.replay) run.notes.heard = await hear(session, run);
}

/** Runs a job's steps under its deadline, and all that follows them but closing the page. */
function takeTurn(stage: Stage, task: JobTask, code: JobCode, notes: JobNotes = {}): Promise<Turn> {
  const { failOn, timeouts } = task.settings;
  const startedAt = performance.now();
  const isFirst = !stage.connection;
  const evidence = (): Evidence<JobResult["output"]> => ({
    url: stage.session?.frame.lastOwnURL ?? task.visit.url,
    diagnostics: stage.session?.diagnostics.snapshot(stage.session.frame.status) ?? emptyDiagnostics(),
    output: job.output?.(),
  });
  const run = new RunningJob(task, evidence);
  const connection = (stage.connection ??= new Connection(run));
  connection.run = run;
  Object.assign(run.notes, structuredClone(notes));
  const job = code(run, async (options) => (stage.session = await openSession(run, connection, options)));
  const ending = (): JobEnding => ({ livePage: connection.hasCrashed ? undefined : stage.session });

  return runAsOwner(run, async () => {
    const deadline = setTimeout(() => run.stop(timeoutFailure(run.currentStep, timeouts.cell)), timeouts.cell);
    const end = (): void => run.stop();
    job.steps().then(end, end);
    await run.stopped;
    clearTimeout(deadline);

    run.enter("teardown");
    const { session } = stage;
    if (isFirst) await session?.appWatch.finish();
    if (isFirst && session && !connection.hasCrashed) await noteLoad(session, run);
    await job.afterSteps?.(ending());
    // Taken now, so that the noise of closing the page stays out.
    const { url, diagnostics } = evidence();
    const pageFailures = diagnosticFailures(diagnostics, failOn);
    await job.beforeClose?.(ending(), pageFailures);
    const inputs = await inputsOf(ending(), run, diagnostics);
    if (session) noteObstacles(session, run);
    function result(): JobResult {
      const crash = run.failures.length > 0 && connection.crashFailure();
      return {
        ...run.notes,
        url,
        diagnostics,
        output: job.output?.(),
        durationMs: Math.round(performance.now() - startedAt),
        failures: crash ? [crash] : [...run.failures, ...pageFailures],
        inputs: [inputs],
      };
    }
    return { run, job, result };
  });
}

/** Runs one job, and tears it down whatever happened. A failed job is a value. */
export async function executeJob(task: JobTask, code: JobCode): Promise<JobResult> {
  const stage: Stage = {};
  const first = await takeTurn(stage, task, code);
  const runNext: RunNext = async (visit, next, notes) =>
    (await takeTurn(stage, { ...task, visit }, next as unknown as JobCode, notes)).result() as JobResult<"capture">;
  // A copy, so that nothing which happens to the page later on is the first cell's.
  const own = first.job.goOn && structuredClone(first.result());
  const tour = own && (await first.job.goOn?.(own, runNext));
  return runAsOwner(first.run, async () => {
    const fault = await stage.connection?.close();
    stage.session?.server?.close();
    return { ...(own ?? first.result()), fault, ...(tour && { tour }) };
  });
}
