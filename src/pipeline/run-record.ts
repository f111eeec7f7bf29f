// `record`: the visits of a scan, with nothing compared or published, and then the recording.
import path from "node:path";
import * as v from "valibot";
import { assertRealPath, withBaselinesLocked } from "../baselines/store.js";
import { fieldNameSchema } from "../config/schema/settings.js";
import { Engine } from "../engine/engine.js";
import { JobRunner } from "../engine/job-runner.js";
import { Staging } from "../output/staging.js";
import type { CapturedCell } from "../protocol/jobs.js";
import { PageMaker } from "../recording/making/pages.js";
import { Recorder } from "../recording/making/recorder.js";
import { placeInRecording } from "../recording/places.js";
import { readRecording, RECORDING_FOLDER } from "../recording/storage/read.js";
import { filesOf, recoverRecording, sizeOf, writeRecording } from "../recording/storage/write.js";
import { cellName } from "../report/cell-id.js";
import { describeFilters } from "../report/filters.js";
import { redactText } from "../report/redact.js";
import { StatecraftError } from "../shared/errors.js";
import { unlessAborted } from "../shared/time.js";
import { capture } from "./capture/capture.js";
import { FollowUps } from "./capture/follow-ups.js";
import { isLockedOut } from "./capture/signed-out.js";
import { discover } from "./discover/discover.js";
import type { ExploreListener } from "./discover/probing/prober.js";
import { filtersOf } from "./input/chosen-modes.js";
import type { ScanOptions } from "./input/options.js";
import { checkOption, prepareProject, type Project } from "./input/prepare.js";
import { loginVisit } from "./input/visits.js";
import { toRecord } from "./normalize/execution.js";
import { checkAhead } from "./plan/filter.js";
import { plan } from "./plan/plan.js";

export type RecordOptions = ScanOptions & ExploreListener & { replace?: string[]; prune?: boolean };

export interface Recorded {
  folder: string;
  bytes: number;
  answers: number;
  /** How many pages are new or have other data, are as they were, and were not visited. */
  pages: Record<"changed" | "same" | "unvisited" | "pruned", number>;
  /** The pages that are left as they were, since their visit did not get the real data. Each with its reason. */
  refused: string[];
  /** Names of fields. */
  replaced: string[];
  personal: string[];
  warnings: string[];
  signIns: string[];
}

interface Visited {
  /** The keys of the pages that have a cell. */
  pages: Set<string>;
  refused: Map<string, string>;
  warnings: string[];
  signIns: string[];
}

/** A recording of an outage or of a login's page would replace a good one. */
function whyUnfit({ cell, result }: CapturedCell): string | undefined {
  if (cell.auth !== false && (result.isSignedOut ?? isLockedOut(result))) return "It was not signed in.";
  const outage = result.output?.observations.find(({ failedCalls, spoilsPicture }) => failedCalls && spoilsPicture);
  return (
    outage?.message ??
    result.failures.find(({ code }) => /^(NAVIGATION_FAILED|BROWSER_CRASHED|TIMEOUT|SCENARIO_INVALID)$/.test(code))
      ?.message
  );
}

async function visitAll(project: Project, recorder: Recorder, options: RecordOptions): Promise<Visited> {
  const { signal, onProgress, onExplored } = options;
  const filters = filtersOf(options);
  const expectedCells = checkAhead(project, filters);
  const staging = await Staging.open(project.cwd);
  const engine = new Engine();
  const jobs = new JobRunner(engine, {
    project,
    ...project.browsing,
    loginVisit: (auth, login) => loginVisit(project, auth, login),
    staging,
    recorder,
  });
  try {
    engine.threads.growTo(1);
    const discovered = await unlessAborted(
      signal,
      discover(project, Object.assign(jobs, { onExplored }), expectedCells, filters),
    );
    const matrix = plan(discovered, filters);
    // A mode that only draws the page anew asks for what the plain cell does.
    const cells = [...matrix.cells()]
      .filter(({ mode, withoutMode }) => !mode || withoutMode)
      .map((cell, index) => ({ ...cell, index, rendering: undefined }));
    const total = cells.length;
    await unlessAborted(signal, jobs.start(total));
    for (const auth of matrix.logins) await unlessAborted(signal, jobs.signIn(auth));
    const runner = new FollowUps(jobs, project.config.baseURL).asRunner();
    const [pages, refused] = [new Set<string>(), new Map<string, string>()];
    let completed = 0;
    onProgress?.({ completed, total });
    for await (const captured of capture(runner, signal)(cells)) {
      const { page } = placeInRecording(captured.cell, project.config);
      const reason = whyUnfit(captured);
      pages.add(page);
      if (reason && !refused.has(page)) refused.set(page, `${cellName(captured.cell)}: ${reason}`);
      onProgress?.({ completed: ++completed, total, execution: toRecord(captured).execution });
    }
    return { pages, refused, warnings: [...discovered.warnings, ...jobs.warnings], signIns: jobs.signIns };
  } finally {
    await Promise.all([engine.close(), jobs.stop()]).finally(() => staging.close());
  }
}

export async function runRecord(options: RecordOptions): Promise<Recorded> {
  const { signal, prune = false } = options;
  const filters = filtersOf(options);
  const typed =
    checkOption(
      "--replace",
      v.array(fieldNameSchema),
      options.replace?.flatMap((list) => list.split(/\s*,\s*/)),
    ) ?? [];
  const isFiltered = describeFilters(filters) !== undefined;
  if (prune && isFiltered)
    throw new StatecraftError("USAGE", "--prune and a filter cannot be combined.", "Choose one.");
  const prepared = await unlessAborted(signal, prepareProject({ ...options, replay: false }));
  const { config, configFolder } = prepared;
  const folder = path.join(configFolder, RECORDING_FOLDER);
  assertRealPath(configFolder, RECORDING_FOLDER, "folder");
  // Refuses a broken one now, rather than after all the visits.
  readRecording(folder);
  const recorder = new Recorder(config);
  const { pages: withCells, refused, warnings, signIns } = await visitAll(prepared, recorder, options);

  return withBaselinesLocked(configFolder, async () => {
    await recoverRecording(folder);
    const old = new Map(readRecording(folder).map((page) => [page.key, page]));
    const replaced = [
      ...new Set([...config.recording.replace, ...typed, ...[...old.values()].flatMap((page) => page.replaced)]),
    ].toSorted();
    const sharesPath = new Set(config.routes.map((route) => route.path)).size < config.routes.length;
    const isPartial = describeFilters({ ...filters, routes: sharesPath ? filters.routes : [] }) !== undefined;
    const maker = new PageMaker(recorder.visits, { config, replaced, old, isPartial });
    // Discovery passes through pages without visiting all their states.
    const isWhole = (key: string): boolean =>
      withCells.has(key) || (refused.size === 0 && (!isFiltered || !old.has(key)));
    const made = (await maker.make()).filter(({ key }) => !refused.has(key) && isWhole(key));
    const visited = new Set(recorder.visits.map(({ page }) => page));
    const unvisited = [...old.keys()].filter((key) => !visited.has(key) && !refused.has(key));
    const pruned = prune && refused.size === 0 ? unvisited : [];
    const all = new Map([...old, ...made.map((page) => [page.key, page] as const)]);
    for (const key of pruned) all.delete(key);
    const files = filesOf([...all.values()]);
    signal?.throwIfAborted();
    if (made.length > 0) await writeRecording(folder, files);
    const same = made.filter((page) => old.get(page.key) === page).length;
    const { standIns, personal, met } = maker.secrets;
    const unmet = [...config.recording.replace, ...typed].filter((name) => !met.has(name) && !isFiltered);
    const clean = (texts: string[]): string[] => [...new Set(texts.map((text) => redactText(standIns.scrub(text))))];
    return {
      folder,
      bytes: sizeOf(files),
      answers: made.reduce((sum, { entries }) => sum + entries.length, 0),
      pages: {
        changed: made.length - same,
        same,
        unvisited: isFiltered ? 0 : unvisited.length - pruned.length,
        pruned: pruned.length,
      },
      refused: clean([...refused.values()]),
      replaced,
      personal: [...personal].toSorted(),
      warnings: clean([
        ...warnings,
        ...maker.warnings,
        ...recorder.visits.flatMap(({ problems }) => problems),
        ...unmet.map((name) => `No answer has a field "${name}" to replace.`),
      ]),
      signIns,
    };
  });
}
