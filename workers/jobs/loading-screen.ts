// Loads a page with its data held, to see whether the server sends anything meanwhile.
import { NO_LOADING_SCREEN } from "../../src/protocol/visit.js";
import type { JobCode } from "../lifecycle/job-code.js";
import { openPage, rehearsePage } from "../lifecycle/load-page.js";

const loadingScreen: JobCode<"loading-screen"> = (run, open) => ({
  steps: async () => rehearsePage(run, await openPage(run, open)),
  output: () => ({ isMissing: run.failures.some(({ message }) => message === NO_LOADING_SCREEN) }),
});

export default loadingScreen;
