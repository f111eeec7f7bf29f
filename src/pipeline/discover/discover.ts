// The stage ahead of the plan. It gives back an ordinary config, whose derived states are plain mocks.
import type { Route } from "../../config/schema/config.js";
import type { JobRunner } from "../../engine/job-runner.js";
import { allows, type ScanFilters } from "../../report/filters.js";
import type { Decisions } from "../../report/schema.js";
import type { Project } from "../input/prepare.js";
import { findRoutes } from "./routes/find-routes.js";
import { Prober } from "./probing/prober.js";
import { Investigator } from "./data/investigate.js";
import { resolveRoute } from "./data/resolve-route.js";

export interface Discovered extends Project {
  decisions: Decisions;
  warnings: string[];
}

function isWanted(route: Route, filters: ScanFilters): boolean {
  return (
    allows(filters.routes, route.id) && route.states.some((state) => state.derive && allows(filters.states, state.id))
  );
}

export async function discover(
  project: Project,
  jobs: JobRunner,
  expectedCells: number,
  chosen: ScanFilters = {},
): Promise<Discovered> {
  const { config, start } = project;
  // What is carried over spans the whole matrix, whatever the filters let be captured.
  const filters = project.lastScan ? {} : chosen;
  if (!start && !config.routes.some((route) => isWanted(route, filters)))
    return { ...project, decisions: {}, warnings: [] };
  await jobs.start(expectedCells);
  const prober = new Prober(project, jobs);
  const found = start && (await findRoutes(project, start, prober));
  const { routes } = found ?? config;
  const resolver = { prober, investigator: new Investigator(prober, routes), baseURL: config.baseURL };
  const resolved = await Promise.all(
    routes.map(async (route) =>
      isWanted(route, filters) ? resolveRoute(route, resolver) : { route, skipped: [], requests: [] },
    ),
  );
  return {
    ...project,
    config: { ...config, routes: resolved.map(({ route }) => route) },
    decisions: {
      skipped: resolved.flatMap(({ skipped }) => skipped),
      requests: resolved.flatMap(({ requests }) => requests),
      ...(found && { leftOut: found.leftOut }),
    },
    warnings: found?.warnings ?? [],
  };
}
