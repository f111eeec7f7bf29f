import { openBaselines } from "../baselines/store.js";
import { Engine } from "../engine/engine.js";
import { JobRunner } from "../engine/job-runner.js";
import { unlessAborted } from "../shared/time.js";
import { discover, type Discovered } from "./discover/discover.js";
import type { ExploreListener } from "./discover/probing/prober.js";
import { filtersOf } from "./input/chosen-modes.js";
import type { ScanOptions } from "./input/options.js";
import { prepareProject, withLastScan } from "./input/prepare.js";
import { loginVisit } from "./input/visits.js";
import { checkAhead } from "./plan/filter.js";

/** The project as a scan would see it. It starts a browser only if it must, and writes nothing. */
export async function lookAhead(options: ScanOptions & ExploreListener): Promise<Discovered & { signIns: string[] }> {
  const { signal, onExplored } = options;
  const filters = filtersOf(options);
  const prepared = withLastScan(await unlessAborted(signal, prepareProject(options)));
  // Whether a cell is carried depends on its baseline too.
  const project = prepared.lastScan ? { ...prepared, baselines: await openBaselines(prepared.configFolder) } : prepared;
  const expectedCells = checkAhead(project, filters);
  const engine = new Engine();
  const jobs = new JobRunner(engine, {
    project,
    ...project.browsing,
    loginVisit: (auth, login) => loginVisit(project, auth, login),
  });
  try {
    const discovering = discover(project, Object.assign(jobs, { onExplored }), expectedCells, filters);
    return { ...(await unlessAborted(signal, discovering)), signIns: jobs.signIns };
  } finally {
    await Promise.all([engine.close(), jobs.stop()]);
  }
}
