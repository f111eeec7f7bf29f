// What `statecraft-ui/playwright` runs in the test's own process.
import type { GuestWork } from "../../src/protocol/guest.js";
import { executeJob } from "../lifecycle/execute-job.js";
import type { JobCode } from "../lifecycle/job-code.js";

export { checkPage } from "./check-page.js";
export { forcePage } from "./force-page.js";

export const runJob: GuestWork["runJob"] = async (task) => {
  const { default: code } = (await import(`../jobs/${task.kind}.js`)) as { default: JobCode };
  return executeJob(task, code);
};
