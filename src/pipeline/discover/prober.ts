import PQueue from "p-queue";
import type { LoadedConfig } from "../../config/load-config.js";
import type { Route, State } from "../../config/schema/config.js";
import type { JobRunner } from "../../engine/job-runner.js";
import type { PlannedState } from "../../protocol/cell.js";
import type { JobResult } from "../../protocol/jobs.js";
import { plainVisit, type Visit } from "../../protocol/visit.js";
import { planState } from "../input/resolve-state.js";
import { visitsOf } from "../input/visits.js";

export type ProbeResult = JobResult<"probe">;

/** The visits that discovery makes, no more at once than there are workers. */
export class Prober {
  readonly #project: LoadedConfig;
  readonly #jobs: JobRunner;
  readonly #queue: PQueue;

  constructor(project: LoadedConfig, jobs: JobRunner) {
    this.#project = project;
    this.#jobs = jobs;
    this.#queue = new PQueue({ concurrency: jobs.workers });
  }

  /** Reads a route's links and requests, with nothing forced. */
  probe(route: Route, viewportId: string, readsSitemap = false): Promise<ProbeResult> {
    const planned = this.#visit(route, { id: "probe" }, viewportId);
    const visit = { ...plainVisit(planned), data: planned.data, readsSitemap };
    return this.#queue.add(() => this.#jobs.run({ kind: "probe", visit }));
  }

  /** Whether the server sends nothing at all while this state holds the page's data. */
  async lacksLoadingScreen(route: Route, loading: State, viewportId: string): Promise<boolean> {
    const planned = this.#visit(route, loading, viewportId);
    const visit = { ...plainVisit(planned), mocks: planned.mocks };
    const result = await this.#queue.add(() => this.#jobs.run({ kind: "loading-screen", visit }, { mayWarmUp: false }));
    return result.output?.isMissing ?? false;
  }

  #visit(route: Route, state: State, viewportId: string): PlannedState & Visit {
    const visits = visitsOf(planState(this.#project, route, state), this.#project.config);
    const visit = visits.find((candidate) => candidate.viewportId === viewportId);
    if (!visit) throw new Error(`There is no viewport ${viewportId}.`);
    return visit;
  }
}
