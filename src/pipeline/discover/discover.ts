// The stage ahead of the plan. It gives back an ordinary config, whose derived states are plain mocks.
import { isExplored, type Config, type Route, type State } from "../../config/schema/config.js";
import type { Mode } from "../../config/schema/modes.js";
import { allows, type ScanFilters } from "../../report/filters.js";
import type { Decisions } from "../../report/schema.js";
import { LIMITS } from "../../shared/limits.js";
import { stableText } from "../../shared/stable-text.js";
import type { Project } from "../input/prepare.js";
import { resolveInModes } from "./data/resolve-in-modes.js";
import { findRoutes } from "./routes/find-routes.js";
import { startInside } from "./routes/start-inside.js";
import { Prober, type DiscoveryJobs } from "./probing/prober.js";
import { Investigator } from "./data/investigate.js";
import { Explorer, withExplored } from "./explore/explorer.js";
import type { Resolver } from "./data/resolve-route.js";
import { findStories } from "./stories/find-stories.js";

export interface Discovered extends Project {
  decisions: Decisions;
  warnings: string[];
}

function isWanted(route: Route, filters: ScanFilters): boolean {
  const isChosen = ({ id, derive }: State): boolean =>
    allows(filters.states, id) ||
    (derive === "partial" && Boolean(filters.states?.some((wanted) => wanted.startsWith(`${id}-`))));
  return allows(filters.routes, route.id) && route.states.some((state) => state.derive && isChosen(state));
}

/** The first is searched whatever the filters, since the states of the app's own frame are always that route's. */
function routesToExplore(config: Config, routes: Route[], filters: ScanFilters): Route[] {
  const explored = routes.filter((route) => isExplored(config, route));
  const isListed = (id: string): boolean => routes.some(({ states }) => states.some((state) => state.id === id));
  const chosen = explored.filter(({ id }) => allows(filters.routes, id));
  if (chosen.length === 0 || (filters.states?.length && filters.states.every(isListed))) return [];
  return explored.filter((route, index) => index === 0 || chosen.includes(route));
}

export async function discover(
  project: Project,
  jobs: DiscoveryJobs,
  expectedCells: number,
  chosen: ScanFilters = {},
  /** Gets each route that needs no more visits, while others may. */
  onRoute?: (route: Route) => void,
): Promise<Discovered> {
  const { config, start } = project;
  // What is carried over spans the whole matrix, whatever the filters let be captured.
  const filters = project.lastScan ? {} : chosen;
  if (
    !start &&
    !config.isStorybook &&
    !config.routes.some((route) => isWanted(route, filters)) &&
    routesToExplore(config, config.routes, filters).length === 0
  )
    return { ...project, decisions: {}, warnings: [] };
  await jobs.start(expectedCells);
  const stories = (start ?? config.isStorybook) && (await findStories(project, jobs));
  if (stories)
    return { ...project, config: stories.config, decisions: { leftOut: stories.leftOut }, warnings: stories.warnings };
  const prober = new Prober(project, jobs);
  const explorer = new Explorer(config, prober, project.lastScan?.records.explored);
  const inside = start && startInside(start, config.baseURL, await jobs.signIn(true));
  const found = inside && (await findRoutes(project, inside, prober, explorer));
  const listed = (found ?? config).routes;
  const explored = await explorer.explore(routesToExplore(config, listed, filters));
  const hasExplored = Object.keys(explored).length > 0;
  const unexplored = Object.entries(explored).flatMap(([routeId, { left }]) =>
    left.map((entry) => ({ routeId, ...entry })),
  );
  const unlisted = unexplored.length - LIMITS.leftOut;
  const routes = listed.map((route) =>
    withExplored(config, route, Object.hasOwn(explored, route.id) ? explored[route.id] : undefined),
  );
  const resolvers = new Map<string, Resolver>();
  function resolverFor(mode?: Mode): Resolver {
    const own = mode ? new Prober(project, jobs, mode) : prober;
    const key = stableText([mode]);
    if (!resolvers.has(key))
      resolvers.set(key, { prober: own, investigator: new Investigator(own, routes), baseURL: config.baseURL });
    return resolvers.get(key) as Resolver;
  }
  const resolved = await Promise.all(
    routes.map(async (route) => {
      const done = isWanted(route, filters)
        ? await resolveInModes(config, route, resolverFor, ({ id }) => allows(filters.modes, id))
        : { route, skipped: [], requests: [] };
      onRoute?.(done.route);
      return done;
    }),
  );
  return {
    ...project,
    config: { ...config, routes: resolved.map(({ route }) => route) },
    origin: { ...project.origin, ...(hasExplored && { explored }) },
    decisions: {
      skipped: resolved.flatMap(({ skipped }) => skipped),
      requests: resolved.flatMap(({ requests }) => requests),
      ...(found && { leftOut: found.leftOut }),
      ...(hasExplored && { unexplored: unexplored.slice(0, LIMITS.leftOut) }),
    },
    warnings: [
      ...(found?.warnings ?? []),
      ...(unlisted > 0 ? [`Exploring left ${unlisted} more controls than it lists.`] : []),
    ],
  };
}
