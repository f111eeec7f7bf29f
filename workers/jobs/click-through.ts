// Finds the pages that rows and menu items lead to by a click handler.
import { Clicker } from "../explore/click-through.js";
import type { JobCode } from "../lifecycle/job-code.js";
import { loadPage, openPage } from "../lifecycle/load-page.js";

const clickThrough: JobCode<"click-through"> = (run, open) => {
  const { visit, settings } = run.task;
  const stopAt = performance.now() + settings.timeouts.cell / 2;
  let clicker: Clicker | undefined;
  return {
    output: () => clicker?.found,
    async steps() {
      const opened = await openPage(run, open, { willAct: true });
      await loadPage(run, opened);
      clicker = new Clicker(opened.session, run, visit.clickables);
      await run.step("explore", () => clicker?.pressAll(visit.maxPresses, stopAt));
      if (clicker.found.isOutOfTime) opened.session.inputs.noteDoubt("pressing its rows and menus ran out of time");
      // No picture is taken, so neither a better moment nor an error after a blocked request is worth another visit.
      delete run.notes.clockStops;
      delete run.notes.hasFailedRequest;
    },
  };
};

export default clickThrough;
