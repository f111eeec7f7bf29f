// Loads a cell's page and pictures it, and then the cells that share that load.
import type { JobCode } from "../lifecycle/job-code.js";
import { loadPage, openPage } from "../lifecycle/load-page.js";
import { pictureCell, type Arrival } from "../lifecycle/picture-cell.js";
import { SharedLoad } from "../sharing/shared-load.js";
import { tour } from "../sharing/tour.js";

const capture: JobCode<"capture"> = (run, open) => {
  const { settings, followers } = run.task;
  let load: SharedLoad | undefined;
  const arrival: Arrival = {
    async open() {
      const opened = await openPage(run, open, { isTraced: settings.trace });
      load = followers && new SharedLoad(run, opened);
      return load?.opened ?? opened;
    },
    load: (opened) => loadPage(run, opened),
    onChecked: async () => load?.hold(),
  };
  return {
    ...pictureCell(run, arrival),
    ...(followers && { goOn: (first, runNext) => tour(load, first, followers, runNext) }),
  };
};

export default capture;
