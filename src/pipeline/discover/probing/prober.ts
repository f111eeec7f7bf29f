import type { LoadedConfig } from "../../../config/load-config.js";
import { isExplored, type Route, type State } from "../../../config/schema/config.js";
import type { CellMock, DerivedMock } from "../../../config/schema/mocks.js";
import type { Mode } from "../../../config/schema/modes.js";
import { columnsOf } from "../../../config/schema/references.js";
import type { JobRunner } from "../../../engine/job-runner.js";
import type { Clickable } from "../../../protocol/clickables.js";
import type { Trial } from "../../../protocol/explore.js";
import type { JobResult } from "../../../protocol/jobs.js";
import type { Link } from "../../../protocol/probe.js";
import { plainVisit, type Visit } from "../../../protocol/visit.js";
import { stableText } from "../../../shared/stable-text.js";
import { visitsOf } from "../../input/visits.js";

export interface ExploreListener {
  /** After each visit, with the number of controls that it tried. */
  onExplored?: (path: string, tried: number) => void;
}

export type DiscoveryJobs = Pick<JobRunner, "run" | "start" | "signIn"> & ExploreListener;

export type ProbeResult = JobResult<"probe">;

/** What a state changes of the page before anything is derived. A scenario may do something else for each state. */
export function setupKey({
  id,
  setup,
  context,
  auth,
  freeze,
  mocks,
  steps,
  writes,
  localStorage,
  viewports,
  themes,
}: State): string {
  return stableText([
    setup && [setup, id],
    context,
    auth,
    freeze,
    mocks,
    steps,
    writes,
    localStorage,
    viewports,
    themes,
  ]);
}

export const PLAIN_STATE: State = { id: "probe" };

/** The crawl visits a page before that has its id. */
function keyOf(route: Route, state: State, viewport: number): string {
  return JSON.stringify([route.isDiscovered ? route.path : route.id, setupKey(state), viewport]);
}

/** The visits that discovery makes. */
export class Prober {
  readonly #project: LoadedConfig;
  readonly #jobs: DiscoveryJobs;
  readonly #mode: Mode | undefined;
  readonly #probes = new Map<string, Promise<ProbeResult>>();

  constructor(project: LoadedConfig, jobs: DiscoveryJobs, mode?: Mode) {
    [this.#project, this.#jobs, this.#mode] = [project, jobs, mode];
  }

  /** Those in which a state runs, the widest first: it shows the most links. */
  viewportIdsOf(route: Route, state: State): string[] {
    return Object.entries(columnsOf(this.#project.config, route, state).viewports)
      .toSorted(([, a], [, b]) => b.width - a.width)
      .map(([id]) => id);
  }

  /** Reads a page's links and requests in the widest viewport, with nothing forced. */
  probeForLinks(route: Route, readsSitemap: boolean): Promise<ProbeResult> {
    return this.#run(route, PLAIN_STATE, 0, { readsSitemap, readsClickables: true });
  }

  /** Lets a visit that the crawl made stand for a route's first probe. */
  adopt(route: Route, result: ProbeResult): void {
    this.#probes.set(keyOf(route, PLAIN_STATE, 0), Promise.resolve(result));
  }

  /** The page as this state sets it up, in each viewport, since a phone's layout may ask for other data. */
  probeFor(route: Route, state: State): Promise<ProbeResult[]> {
    return Promise.all(this.viewportIdsOf(route, state).map((_, viewport) => this.probe(route, state, viewport)));
  }

  probe(route: Route, state: State, viewport: number): Promise<ProbeResult> {
    const key = keyOf(route, state, viewport);
    const probe = this.#probes.get(key) ?? this.#run(route, state, viewport);
    this.#probes.set(key, probe);
    return probe;
  }

  /** A probe with one call held or failed. */
  experiment(route: Route, state: State, viewport: number, mocks: DerivedMock[]): Promise<ProbeResult> {
    return this.#run(route, { ...state, derived: { mocks, realScreens: {}, failure: undefined } }, viewport);
  }

  /** Whether the server sends nothing at all while this state holds the page's data. */
  async lacksLoadingScreen(route: Route, loading: State): Promise<boolean> {
    const planned = this.#visit(route, loading, 0);
    const visit = { ...plainVisit(planned), scenario: planned.scenario, steps: planned.steps, mocks: planned.mocks };
    const result = await this.#jobs.run({ kind: "loading-screen", visit }, { mayWarmUp: false });
    return result.output?.isMissing ?? false;
  }

  /** The controls that the page loads with. They come with its plain probe. */
  async listControls(route: Route, viewport: number): Promise<ProbeResult> {
    const result = await this.probe(route, PLAIN_STATE, viewport);
    this.#jobs.onExplored?.(route.path, 0);
    return result;
  }

  /** Tries some of a page's controls. No config can let its writes through. */
  async explore(route: Route, viewport: number, trials: Trial[]): Promise<JobResult<"explore">> {
    const visit = { ...plainVisit(this.#visit(route, PLAIN_STATE, viewport)), allowsWrites: false, trials };
    const result = await this.#jobs.run({ kind: "explore", visit }, { mayWarmUp: false });
    this.#jobs.onExplored?.(route.path, result.output?.outcomes.length ?? 0);
    return result;
  }

  /** Presses rows and menu items in the widest viewport. No config can let its writes through. */
  clickThrough(route: Route, clickables: Clickable[], maxPresses: number): Promise<JobResult<"click-through">> {
    const visit = { ...plainVisit(this.#visit(route, PLAIN_STATE, 0)), allowsWrites: false, clickables, maxPresses };
    return this.#jobs.run({ kind: "click-through", visit }, { mayWarmUp: false });
  }

  /** Whether the app's own router takes a link of this page. A link that could not be clicked counts as not taken. */
  async isRouted(route: Route, { url, way }: Link): Promise<boolean> {
    const link = { url, reveal: way?.reveal ?? [], press: way?.press };
    const visit = { ...plainVisit(this.#visit(route, PLAIN_STATE, way?.viewport ?? 0)), allowsWrites: false, link };
    const result = await this.#jobs.run({ kind: "try-link", visit }, { mayWarmUp: false });
    return result.output?.isRouted ?? false;
  }

  #run(
    route: Route,
    state: State,
    viewport: number,
    reads = { readsSitemap: false, readsClickables: false },
  ): Promise<ProbeResult> {
    const planned = this.#visit(route, state, viewport);
    // The state's own mocks apply, and need not be used.
    const mocks = planned.mocks.map((mock): CellMock => (mock.isDerived ? mock : { ...mock, proof: "none" }));
    const visit = { ...plainVisit(planned), scenario: planned.scenario, steps: planned.steps, mocks, ...reads };
    const isPlain = !state.derived && setupKey(state) === setupKey(PLAIN_STATE);
    const readsControls = isPlain && isExplored(this.#project.config, route);
    return this.#jobs.run({ kind: "probe", visit: { ...visit, readsControls } }, { mayWarmUp: !state.derived });
  }

  #visit(route: Route, state: State, viewport: number): Visit {
    const visits = visitsOf(this.#project, route, state, this.#mode);
    const wanted = this.viewportIdsOf(route, state)[viewport];
    const visit = visits.find(({ viewportId }) => viewportId === wanted);
    if (!visit) throw new Error(`There is no viewport ${viewport}.`);
    return visit;
  }
}
