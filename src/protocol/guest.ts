// The work that Statecraft does in a test's own process, on that test's browser.
import type { Page } from "playwright";
import type { CheckLevels } from "../config/schema/checks.js";
import type { Failure } from "../report/schema.js";
import type { Observation } from "./cell.js";
import type { JobResult } from "./jobs.js";
import type { JobTask } from "./messages.js";

export interface GuestWork {
  checkPage(
    this: void,
    page: Page,
    levels: CheckLevels,
    exempt: string[],
  ): Promise<{ observations: Observation[]; picture: Buffer; cssWidth: number }>;
  /** In a context of its own. */
  runJob(this: void, task: JobTask): Promise<JobResult>;
  /** Reloads the task's borrowed page with its mocks, which then stay on. */
  forcePage(this: void, task: JobTask): Promise<Failure | undefined>;
}
