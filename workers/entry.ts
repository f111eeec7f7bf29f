import type { JobResult } from "../src/protocol/jobs.js";
import type { JobTask } from "../src/protocol/messages.js";
import { playwright } from "../src/shared/playwright.js";
import type { JobCode } from "./lifecycle/job-code.js";

// Awaited, so that piscina cannot `require` this file: Node aborts if a thread is ended while it requires an ES module.
const [{ executeJob }, { catchEscapedErrors, withoutPasswords }] = await Promise.all([
  import("./lifecycle/execute-job.js"),
  import("./thread/escaped-errors.js"),
  // Nearly every thread will capture, so that job's code loads while the browser starts.
  import("./jobs/capture.js"),
]);

catchEscapedErrors();
// Loaded with the thread, while the browser starts.
playwright();

// What a scenario prints must never mix with a report on stdout, or quote a password.
const write = process.stderr.write.bind(process.stderr);
process.stdout.write = process.stderr.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean =>
  write(typeof chunk === "string" ? withoutPasswords(chunk) : chunk, ...(rest as []));

export default async function runTask(task: JobTask): Promise<JobResult> {
  const { default: code } = (await import(`./jobs/${task.kind}.js`)) as { default: JobCode };
  return executeJob(task, code);
}
