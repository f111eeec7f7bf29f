// Tries as many of the given controls as it can in one visit.
import type { Exploration } from "../../src/protocol/explore.js";
import { Trials } from "../explore/trials.js";
import type { JobCode } from "../lifecycle/job-code.js";
import { loadPage, openPage } from "../lifecycle/load-page.js";

const explore: JobCode<"explore"> = (run, open) => {
  const { visit, settings } = run.task;
  const stopAt = performance.now() + settings.timeouts.cell / 2;
  let found: Exploration | undefined;
  return {
    output: () => found,
    async steps() {
      const opened = await openPage(run, open, { willAct: true });
      await loadPage(run, opened);
      await run.step("explore", async () => {
        const trials = await Trials.begin(opened.session, run);
        const { outcomes } = (found = { outcomes: [] } as Exploration);
        for (const trial of visit.trials) {
          const outcome = await trials.attempt(trial);
          // An earlier trial may be to blame, so the next visit starts with this one.
          if (outcome.problem && outcome.steps === trial.before && outcomes.length > 0) break;
          outcomes.push(outcome);
          if (trial === visit.trials.at(-1) || performance.now() > stopAt || !(await trials.goHome())) break;
        }
      });
      // No picture is taken, so there is no best moment to come back for.
      delete run.notes.clockStops;
    },
  };
};

export default explore;
