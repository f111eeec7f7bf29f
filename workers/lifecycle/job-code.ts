import type { Cell } from "../../src/protocol/cell.js";
import type { JobKind, JobNotes, JobResult, Jobs, Tour } from "../../src/protocol/jobs.js";
import type { Failure } from "../../src/report/schema.js";
import type { Session, SessionOptions } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";

export type OpenSession = (options: SessionOptions) => Promise<Session>;

export interface JobEnding {
  /** Absent if the page never opened, or crashed. */
  livePage: Session | undefined;
}

/** Gives another cell its turn on the job's page, with a deadline and a result of its own. */
export type RunNext = (cell: Cell, code: JobCode<"capture">, notes: JobNotes) => Promise<JobResult<"capture">>;

/** One job, as `executeJob` drives it. */
export interface JobSteps<Output> {
  /** Runs under the job's deadline, and may be abandoned at any `await`. */
  steps(): Promise<unknown>;
  /** Runs however the steps ended, while the page's errors are still collected. */
  afterSteps?(ending: JobEnding): Promise<void>;
  /** Runs last before the page is closed. `pageFailures` are those that its errors amount to. */
  beforeClose?(ending: JobEnding, pageFailures: Failure[]): Promise<void>;
  /** Uses the page further, once the job's own result stands. */
  goOn?(result: JobResult, runNext: RunNext): Promise<Tour>;
  /** What the job has so far. */
  output?(): Output | undefined;
}

/** The default export of a file in `workers/jobs/`. */
export type JobCode<Kind extends JobKind = JobKind> = (
  run: RunningJob<Jobs[Kind]["input"]>,
  open: OpenSession,
) => JobSteps<Jobs[Kind]["output"]>;
