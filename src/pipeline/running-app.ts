// What a scan needs running before any stage can work: the app, the browser and the threads.
import { CapturePool, type PoolOptions } from "../engine/job-runner.js";
import { WebServers } from "../engine/web-server/web-servers.js";
import { unlessAborted } from "../shared/time.js";
import { discover, needsProbing, type Discovered } from "./discover/discover.js";
import type { ScanOptions } from "./input/options.js";
import type { Project } from "./input/prepare.js";
import { plan, planLogin, planProbe } from "./plan/plan.js";

type Resources = Pick<PoolOptions, "artifactsFolder" | "scratchFolder" | "threads">;

/** What is carried over spans the whole matrix, whatever the filters let be captured. */
function filtersForProbing(project: Project, { filters }: ScanOptions): ScanOptions["filters"] {
  return project.lastScan ? {} : filters;
}

/** Starts everything, resolves what has to be discovered, does the work, and ends everything again. */
export async function withRunningApp<T>(
  project: Project,
  options: ScanOptions,
  resources: Resources,
  work: (discovered: Discovered, pool: CapturePool) => Promise<T>,
): Promise<T> {
  const { signal, headed, trace, connect } = options;
  const filters = filtersForProbing(project, options);
  const draft = project.start ? undefined : plan(project, options.filters);
  const isNeeded = draft?.total !== 0 || needsProbing(project, filters);
  const login = (draft?.usesAuth ?? true) ? planLogin(project) : undefined;
  const servers = new WebServers(project);
  const pool = new CapturePool({
    ...project,
    ...resources,
    total: draft?.total ?? Infinity,
    login,
    headed,
    trace,
    connect,
  });
  try {
    if (isNeeded) await unlessAborted(signal, pool.start(servers.start()));
    let visits = 0;
    const discovering = discover(
      project,
      { workers: pool.workers, probe: (...args) => pool.run({ ...planProbe(project, ...args), index: -++visits }) },
      filters,
    );
    return await work(await unlessAborted(signal, discovering), pool);
  } finally {
    await Promise.all([servers.close(), pool.close()]);
  }
}

/** The project as a scan would see it. It opens a browser only if it must, and writes nothing. */
export async function lookAhead(project: Project, options: ScanOptions): Promise<Discovered> {
  if (!needsProbing(project, filtersForProbing(project, options))) return { ...project, decisions: {}, warnings: [] };
  return withRunningApp(
    project,
    options,
    { artifactsFolder: "", scratchFolder: undefined },
    async (discovered) => discovered,
  );
}
