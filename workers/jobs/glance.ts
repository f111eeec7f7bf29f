// Loads a page only to see who is signed in, which every job notes as it ends.
import type { JobCode } from "../lifecycle/job-code.js";
import { loadPage, openPage } from "../lifecycle/load-page.js";

const glance: JobCode<"glance"> = (run, open) => ({
  steps: async () => loadPage(run, await openPage(run, open)),
});

export default glance;
