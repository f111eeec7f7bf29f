// Loads a page only so that a dev server compiles it.
import type { JobCode } from "../lifecycle/job-code.js";
import { loadPage, openPage } from "../lifecycle/load-page.js";

const warmUp: JobCode<"warm-up"> = (run, open) => ({
  steps: async () => loadPage(run, await openPage(run, open)),
});

export default warmUp;
