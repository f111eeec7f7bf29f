import { pipeline } from "node:stream/promises";
import { openBaselines } from "../baselines/store.js";
import { Engine } from "../engine/engine.js";
import { JobRunner } from "../engine/job-runner.js";
import { Staging } from "../output/staging.js";
import { StatecraftError, toStatecraftError } from "../shared/errors.js";
import { unlessAborted } from "../shared/time.js";
import { capture, type CellRunner } from "./capture/capture.js";
import { FollowUps } from "./capture/follow-ups.js";
import { discover } from "./discover/discover.js";
import { explain } from "./explain/explain.js";
import type { ScanOptions } from "./input/options.js";
import { prepareProject, withLastScan } from "./input/prepare.js";
import { loginVisit } from "./input/visits.js";
import { normalize, type ScanFacts } from "./normalize/normalize.js";
import { checkAhead } from "./plan/filter.js";
import { plan } from "./plan/plan.js";
import { resolveCiFiles } from "./publish/ci-files.js";
import { publish, type Published } from "./publish/publish.js";
import { render } from "./render/render.js";

/** `isLastRun` lets the engine close as early as it can. Without it, the engine stays warm for another run. */
export async function runOnEngine(engine: Engine, options: ScanOptions, isLastRun = false): Promise<Published> {
  const { signal, filters, onProgress, onExecution, junit, markdown } = options;
  const startedAt = performance.now();
  // A thread loads while the config does.
  engine.threads.growTo(1);
  const prepared = await unlessAborted(signal, prepareProject(options));
  const expectedCells = checkAhead(prepared, filters);
  const staging = await Staging.open(prepared.cwd);
  let jobs: JobRunner | undefined;
  try {
    const ciFiles = await resolveCiFiles(prepared.cwd, { junit, markdown });
    const project = { ...withLastScan(prepared), baselines: await openBaselines(prepared.configFolder) };
    const runner = (jobs = new JobRunner(engine, {
      project,
      ...project.browsing,
      loginVisit: (setup) => loginVisit(project, setup),
      staging,
    }));

    const discovered = await unlessAborted(signal, discover(project, runner, expectedCells, filters));
    const matrix = plan(discovered, filters);
    if (matrix.total > 0) await unlessAborted(signal, runner.start(matrix.total));
    for (const auth of matrix.logins) await unlessAborted(signal, runner.signIn(auth));
    if (project.lastScan) await staging.adopt(project.lastScan.folder, matrix.carried, signal);
    const followUps = new FollowUps(runner, project.config.baseURL);
    const cellRunner: CellRunner = {
      workers: runner.workers,
      run: (cell) => followUps.capture(cell),
      close: async () => (isLastRun ? engine.closeBrowserAndThreads() : undefined),
    };
    const scan: ScanFacts = {
      baseURL: project.config.baseURL,
      origin: discovered.origin,
      shard: project.shard,
      decisions: discovered.decisions,
      wallMs: () => performance.now() - startedAt,
      warnings: () => [...discovered.warnings, ...runner.warnings],
    };
    return await pipeline(
      matrix.cells(),
      capture(cellRunner, signal),
      normalize(scan, matrix, { onProgress, onExecution, signal }),
      explain(staging.artifactsFolder, signal),
      render(ciFiles),
      publish(staging, signal),
    );
  } finally {
    // No thread may write into staging once it is gone.
    await Promise.all([isLastRun && engine.close(), jobs?.stop()]).finally(() => staging.close());
  }
}

/** Open, run, close. */
export async function runScan(options: ScanOptions): Promise<Published> {
  const engine = new Engine();
  try {
    return await runOnEngine(engine, options, true).finally(() => engine.close());
  } catch (cause) {
    if (!options.signal?.aborted || (cause instanceof StatecraftError && cause.code === "RECOVERY_FAILED")) {
      throw toStatecraftError(cause);
    }
    throw new StatecraftError("ABORTED", "The scan was stopped.", "The last report is unchanged.", { cause });
  }
}
