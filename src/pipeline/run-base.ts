// `--against` a git ref: what is seen on the base, and kept for the next scan.
import path from "node:path";
import { digestOfVariables } from "../base/checkout.js";
import { nameBase } from "../base/git.js";
import { KeptPictures, type BaseCell, type Survey } from "../base/kept-pictures.js";
import type { Config } from "../config/schema/config.js";
import type { JobRunner } from "../engine/job-runner.js";
import { dayAt } from "../inputs/day.js";
import { MakingsReader } from "../inputs/makings.js";
import type { Cell } from "../protocol/cell.js";
import type { CapturedCell } from "../protocol/jobs.js";
import { artifactFile } from "../report/artifacts.js";
import { cellName } from "../report/cell-id.js";
import { allows, type ScanFilters } from "../report/filters.js";
import { unvisitedRoutes } from "../report/notes.js";
import { redactText } from "../report/redact.js";
import { digest } from "../shared/digest.js";
import { stableText } from "../shared/stable-text.js";
import { unlessAborted } from "../shared/time.js";
import { ownVersion } from "../shared/version.js";
import { withBase, withJobs, type BaseRun } from "./base-app.js";
import { capture } from "./capture/capture.js";
import { FollowUps } from "./capture/follow-ups.js";
import { hasLeft, judgeOtherSide, withNeededChecks } from "./capture/other-side/judge.js";
import { discover, type Discovered } from "./discover/discover.js";
import { newStatesIn, withStatesOf } from "./discover/explore/explorer.js";
import type { Project } from "./input/prepare.js";
import { cellVisitsOf } from "./input/visits.js";
import { toRecord } from "./normalize/execution.js";
import { withoutTypedText } from "./normalize/typed-text.js";
import { plan } from "./plan/plan.js";

const SEEN_DESPITE = ["PAGE_ERROR", "CONSOLE_ERROR", "FAILED_REQUEST", "READINESS_FAILED"];

/** What the base shows depends on these too, beside its commit. */
async function circumstancesOf({ project, base }: BaseRun): Promise<string[]> {
  return [project.recording?.digest ?? dayAt(Date.now(), undefined), await digestOfVariables(base.root)];
}

/** Without a recording, data from a server may be other data by the next scan. */
function isRepeatable({ result: { inputs = [undefined], failures } }: CapturedCell, isReplay: boolean): boolean {
  const isClosed = inputs.every(
    (each) => each?.doubts.length === 0 && each.reads.every((read) => read?.kind !== "data") && !each.interception,
  );
  return isReplay
    ? failures.every(({ code }) => /^(PAGE_ERROR|CONSOLE_ERROR|MOCK_UNUSED|STEP_FAILED|NOT_RECORDED)$/.test(code))
    : isClosed;
}

function describe(captured: CapturedCell, makings: string | undefined): BaseCell {
  const { cell, result } = withoutTypedText(captured);
  const standing = judgeOtherSide(cell, result);
  const record = toRecord(captured);
  // A page that threw, or never had what the state waits for, still shows what it shows.
  const isSeen = result.output?.hasScreenshot && result.failures.every(({ code }) => SEEN_DESPITE.includes(code));
  return {
    makings,
    kind: standing.kind === "fails" && isSeen ? "baseline" : standing.kind,
    reason: "reason" in standing ? redactText(standing.reason) : undefined,
    leftFor: hasLeft(cell, result) ? record.execution.url : undefined,
    record,
  };
}

function statesIn({ routes }: Config): string[] {
  return routes.flatMap(({ id, states }) =>
    states.flatMap((state) => (state.derived?.failure ? [] : `${id}/${state.id}`)),
  );
}

/** A state that only the base has is one that has broken here. One with steps is tried, and any other is lost. */
function withBasesStates(own: Discovered, { explored: theirs, states }: Survey, filters: ScanFilters): Discovered {
  const explored = own.origin.explored && withStatesOf(own.origin.explored, theirs);
  const routes = own.config.routes.map((route) => {
    const found = explored && Object.hasOwn(explored, route.id) ? explored[route.id] : undefined;
    return { ...route, states: [...route.states, ...newStatesIn(own.config, route, found)] };
  });
  const here = new Set(routes.flatMap(({ id, states: all }) => all.map((state) => `${id}/${state.id}`)));
  const isLost = (name: string): boolean => {
    const [routeId = "", stateId = ""] = name.split("/");
    const mayBePastLimit = unvisitedRoutes(own.decisions) > 0 && !routes.some(({ id }) => id === routeId);
    // Its steps were found here under another name.
    const isRenamed = theirs[routeId]?.states.some(({ id }) => id === stateId) ?? false;
    return (
      !here.has(name) &&
      !isRenamed &&
      !mayBePastLimit &&
      allows(filters.routes, routeId) &&
      allows(filters.states, stateId)
    );
  };
  const lost = states.filter(isLost).map((name) => `${name}/`);
  return {
    ...own,
    config: { ...own.config, routes },
    origin: { ...own.origin, explored, ...(lost.length > 0 && { lost }) },
  };
}

class Base {
  readonly #run: BaseRun;
  readonly #kept: KeptPictures;
  readonly #filters: ScanFilters;

  constructor(run: BaseRun, kept: KeptPictures, filters: ScanFilters) {
    [this.#run, this.#kept, this.#filters] = [run, kept, filters];
  }

  /** Each with a digest of all that it is made from there. What probing found in the new code is no part of that. */
  async findMissing(own: Discovered): Promise<Map<Cell, string>> {
    const { project, jobs } = this.#run;
    const reader = new MakingsReader(project);
    const circumstances = await circumstancesOf(this.#run);
    const missing = new Map<Cell, string>();
    for (const planned of plan(own, this.#filters).cells()) {
      const cell = { ...planned, against: undefined, isBase: true };
      const machine = { browser: await jobs.describeBrowser(cell), fonts: await jobs.describeFonts() };
      const { "the page's real data": _derived, ...parts } = reader.of(cell, machine);
      const makings = digest(stableText([parts, circumstances]));
      if ((await this.#kept.read(artifactFile(cell)))?.makings !== makings) missing.set(cell, makings);
    }
    return missing;
  }

  /** It derives its own states, since it may get its data from other addresses. */
  discover(side: Project, jobs: JobRunner, cells?: Iterable<Cell>): Promise<Discovered> {
    const chosen = this.#run.project.lastScan ? {} : this.#filters;
    const filters = cells ? { ...chosen, routes: [...new Set(Array.from(cells, ({ routeId }) => routeId))] } : chosen;
    return unlessAborted(this.#run.signal, discover({ ...side, lastScan: undefined }, jobs, Infinity, filters));
  }

  /** Gives those that did not go well. On a second try, only a better outcome is kept. */
  async capture(
    seen: Discovered,
    jobs: JobRunner,
    missing: Map<Cell, string>,
    isSecondTry: boolean,
  ): Promise<Map<Cell, string>> {
    const { signal, staging } = this.#run;
    const owns = [...missing.keys()];
    const cells = owns.map((own, index): Cell => {
      const route = seen.config.routes.find(({ id }) => id === own.routeId);
      const state = route?.states.find(({ id }) => id === own.stateId);
      const theirs =
        route && state && cellVisitsOf(seen, route, state).find((visit) => cellName(visit) === cellName(own));
      return withNeededChecks({ ...own, probeFailure: undefined, ...theirs, sweepsBetween: own.sweepsBetween, index });
    });
    const failed = new Map<Cell, string>();
    await unlessAborted(signal, jobs.start(cells.length));
    const { baseURL, isolation } = seen.config;
    const runner = { ...new FollowUps(jobs, baseURL).asRunner(), sharesLoads: isolation === "state" };
    for await (const captured of capture(runner, signal)(cells)) {
      const own = owns[captured.cell.index] as Cell;
      const cell = describe(
        captured,
        isRepeatable(captured, seen.recording !== undefined) ? missing.get(own) : undefined,
      );
      if (cell.reason !== undefined) failed.set(own, missing.get(own) ?? "");
      if (!isSecondTry || cell.reason === undefined)
        await this.#kept.write(artifactFile(own), cell, path.join(staging.otherSideFolder, artifactFile(own)));
    }
    return failed;
  }
}

/** Gives the scan's own project with the states that only the base has, and what the base shows in each of its cells. */
export async function seeBase(
  run: BaseRun,
  own: Discovered,
  filters: ScanFilters = {},
): Promise<{ discovered: Discovered; pictures: KeptPictures }> {
  const { project, base, signal, onNote } = run;
  const pictures = await KeptPictures.open(project.cwd, base.commit);
  const side = new Base(run, pictures, filters);
  const config = { ...project.config, auth: undefined, roles: undefined, workers: undefined };
  const key = digest(
    stableText([ownVersion(), config, project.start, project.lastScan ? {} : filters, await circumstancesOf(run)]),
  );
  const known = await pictures.readSurvey(key);
  let discovered = known ? withBasesStates(own, known, filters) : own;
  let missing = await unlessAborted(signal, side.findMissing(discovered));
  if (known && missing.size === 0) {
    onNote(`The pictures of ${nameBase(base)} are kept from an earlier scan.`);
    return { discovered, pictures };
  }
  onNote(`Capturing ${nameBase(base)} first…`);
  await withBase(run, async (moved, withOwnRecording) => {
    const failed = await withJobs(run, moved, async (jobs) => {
      const seen = await side.discover(moved, jobs, known && missing.keys());
      if (!known) {
        const survey = { explored: seen.origin.explored ?? {}, states: statesIn(seen.config) };
        await pictures.writeSurvey(key, survey);
        discovered = withBasesStates(own, survey, filters);
        missing = await side.findMissing(discovered);
      }
      return side.capture(seen, jobs, missing, false);
    });
    const older = failed.size > 0 && withOwnRecording();
    if (older)
      await withJobs(run, older, async (jobs) =>
        side.capture(await side.discover(older, jobs, failed.keys()), jobs, failed, true),
      );
  });
  return { discovered, pictures };
}
