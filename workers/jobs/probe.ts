// Reads a page's links and controls, and which of its requests are its data.
import type { Probe } from "../../src/protocol/probe.js";
import { listControls } from "../explore/list-controls.js";
import type { JobCode } from "../lifecycle/job-code.js";
import { openPage, rehearsePage } from "../lifecycle/load-page.js";
import { keepMemory } from "../probe/exchanges.js";
import { readProbe } from "../probe/read-probe.js";

const probe: JobCode<"probe"> = (run, open) => {
  // A slow sitemap must leave time to tell what the page has.
  const deadline = performance.now() + run.task.settings.timeouts.cell * 0.75;
  let found: Probe | undefined;
  return {
    output: () => found,
    async steps() {
      const opened = await openPage(run, open, { recordsRealAnswers: true });
      const hookProblem = await rehearsePage(run, opened);
      found = await run.step("probe", async () => {
        // First, while the page is as a visit that explores it will find it.
        const controls = run.task.visit.readsControls ? await listControls(opened.session) : undefined;
        return { ...(await readProbe(opened.session, run, deadline)), controls, hookProblem };
      });
      if (opened.session.network.isHonest && !run.task.visit.otherSide) await keepMemory(opened.session, run);
    },
  };
};

export default probe;
