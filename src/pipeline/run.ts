import { pipeline } from "node:stream/promises";
import { readAccepted } from "../baselines/lists.js";
import { openBaselines } from "../baselines/store.js";
import { Engine } from "../engine/engine.js";
import { JobRunner } from "../engine/job-runner.js";
import { Ledger } from "../inputs/ledger.js";
import type { RecordedVisit } from "../inputs/survey.js";
import { Staging } from "../output/staging.js";
import { cellName } from "../report/cell-id.js";
import { StatecraftError, toStatecraftError } from "../shared/errors.js";
import { unlessAborted } from "../shared/time.js";
import { captureAgainstBase } from "./capture/against-base.js";
import { capture, type CellRunner } from "./capture/capture.js";
import { FollowUps } from "./capture/follow-ups.js";
import { TwoSides } from "./capture/two-sides.js";
import { discover } from "./discover/discover.js";
import type { DiscoveryJobs, ExploreListener } from "./discover/probing/prober.js";
import { explain } from "./explain/explain.js";
import { HeadStart, mayStartEarly } from "./head-start.js";
import { resolveAgainst } from "./input/against.js";
import { assertBrowsers } from "./input/browsers.js";
import { filtersOf } from "./input/chosen-modes.js";
import type { ScanOptions } from "./input/options.js";
import { lastScanIfUsable, prepareProject, withLastScan, type Project } from "./input/prepare.js";
import { loginVisit } from "./input/visits.js";
import { normalize, type RecordListener, type ScanFacts } from "./normalize/normalize.js";
import { withStoredCells } from "./plan/baselines.js";
import { explainRecaptures, onlyChanged, type Recaptures } from "./plan/changed.js";
import { checkAhead } from "./plan/filter.js";
import { plan } from "./plan/plan.js";
import { resolveCiFiles } from "./publish/ci-files.js";
import { publish, type Published } from "./publish/publish.js";
import { render } from "./render/render.js";
import { seeBase } from "./run-base.js";

export type Scanned = Published & { recaptures: Recaptures | undefined; signIns: string[] };

type RunOptions = ScanOptions &
  ExploreListener &
  RecordListener & {
    /** For what takes long before the first cell. */
    onNote?: (text: string) => void;
    onPrepared?: (project: Project) => void;
    /** Gets what the cells of the published report were made from. */
    onInputs?: (project: Project, visits: RecordedVisit[]) => void;
  };

function recorded(runner: JobRunner, ledger: Ledger, { changed = false, onExplored }: RunOptions): DiscoveryJobs {
  return {
    onExplored,
    signIn: (auth) => runner.signIn(auth),
    start: (expectedJobs) => runner.start(expectedJobs),
    run: (job, options) => ledger.recordJob(job, changed, () => runner.run(job, options)),
  };
}

/** `isLastRun` lets the engine close as early as it can. Without it, the engine stays warm for another run. */
export async function runOnEngine(engine: Engine, options: RunOptions, isLastRun = false): Promise<Scanned> {
  const { signal, onProgress, onExecution, onRecord, changed = false, onNote = () => {} } = options;
  const filters = filtersOf(options);
  const startedAt = performance.now();
  // A thread loads while the config does.
  engine.threads.growTo(1);
  const prepared = await unlessAborted(signal, prepareProject(options));
  options.onPrepared?.(prepared);
  const expectedCells = checkAhead(prepared, filters);
  assertBrowsers(prepared, filters);
  const staging = await Staging.open(prepared.cwd);
  let jobs: JobRunner | undefined;
  let inputs: Ledger | undefined;
  try {
    const ciFiles = await resolveCiFiles(prepared.cwd, options);
    const accepted = prepared.origin.against ? readAccepted(prepared.configFolder) : undefined;
    const project = {
      ...withLastScan(prepared),
      baselines: prepared.origin.against ? undefined : await openBaselines(prepared.configFolder),
    };
    const runner = (jobs = new JobRunner(engine, {
      project,
      ...project.browsing,
      loginVisit: (auth, login) => loginVisit(project, auth, login),
      staging,
    }));

    const last = changed ? lastScanIfUsable(project) : project.lastScan;
    const stored = typeof last === "string" ? undefined : last;
    const ledger = (inputs = new Ledger(project, runner, stored?.records.inputs));
    const followUps = new FollowUps(runner, project.config.baseURL);
    const runnerFor = (run: CellRunner["run"]): CellRunner => ({
      get workers(): number {
        return runner.workers;
      },
      sharesLoads: project.config.isolation === "state",
      run: (cell) => ledger.recordCell(cell, () => run(cell)),
      close: async () => (isLastRun ? engine.closeBrowserAndThreads() : undefined),
    });
    const headStart = mayStartEarly(project, filters, changed)
      ? new HeadStart(
          project,
          runnerFor((cell) => followUps.capture(cell)),
        )
      : undefined;
    const discovering = discover(project, recorded(runner, ledger, options), expectedCells, filters, (route) =>
      headStart?.begin(route),
    );
    const own = withStoredCells(await unlessAborted(signal, discovering), filters);
    const { base } = project;
    const onBase =
      base && (await seeBase({ engine, project, base, staging, jobs: runner, signal, onNote }, own, filters));
    const discovered = onBase?.discovered ?? own;
    const planned = plan(discovered, filters);
    // The app and the browser are needed to check the inputs. More threads may not be.
    if (changed && planned.total > 0) await unlessAborted(signal, runner.start(stored ? 1 : planned.total));
    const narrowed = changed && last ? await unlessAborted(signal, onlyChanged(planned, ledger, last)) : undefined;
    const matrix = narrowed ?? planned;
    if (matrix.total > 0) await unlessAborted(signal, runner.start(matrix.total));
    const against = matrix.total > 0 && !base ? resolveAgainst(discovered) : undefined;
    if (against) await unlessAborted(signal, runner.reachOtherSide(against.baseURL));
    for (const auth of matrix.logins)
      for (const side of new Set([undefined, against?.baseURL])) await unlessAborted(signal, runner.signIn(auth, side));
    if (stored) await staging.adopt(stored.folder, matrix.carried, signal);
    for (const { execution } of matrix.carried) ledger.carry(cellName(execution));
    const capturer = against ? new TwoSides(runner, against, staging.otherSideFolder, followUps) : followUps;
    const cellRunner = runnerFor((cell) =>
      onBase ? captureAgainstBase(cell, onBase.pictures, followUps) : capturer.capture(cell),
    );
    const scan: ScanFacts = {
      baseURL: discovered.config.baseURL,
      origin: discovered.origin,
      shard: project.shard,
      decisions: discovered.decisions,
      accepted,
      inputs: () => ledger.seal(),
      wallMs: () => performance.now() - startedAt,
      warnings: () => [...new Set([...discovered.warnings, ...runner.warnings])],
    };
    const published = await pipeline(
      matrix.cells(),
      capture(cellRunner, signal, (cell) => headStart?.take(cell)),
      normalize(scan, matrix, { onProgress, onExecution, onRecord, signal }),
      explain(staging.artifactsFolder, signal),
      render(ciFiles, staging.artifactsFolder),
      publish(staging, signal),
    );
    options.onInputs?.(project, ledger.visitsOf(planned.cells()));
    return { ...published, signIns: runner.signIns, recaptures: narrowed && explainRecaptures(narrowed, ledger) };
  } finally {
    inputs?.stop();
    // No thread may write into staging once it is gone.
    await Promise.all([isLastRun && engine.close(), jobs?.stop()]).finally(() => staging.close());
  }
}

/** Open, run, close. */
export async function runScan(options: RunOptions): Promise<Scanned> {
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
