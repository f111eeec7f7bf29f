// The stage ahead of the plan. It gives back an ordinary config, whose derived states are plain mocks.
import type { Config, Route, State } from "../../config/schema/config.js";
import { AUTO_STATES } from "../../config/schema/derive.js";
import type { JobRunner } from "../../engine/job-runner.js";
import { NO_LOADING_SCREEN } from "../../protocol/visit.js";
import { allows, type ScanFilters } from "../../report/filters.js";
import { redactText, redactURL } from "../../report/redact.js";
import type { Decisions } from "../../report/schema.js";
import { LIMITS } from "../../shared/limits.js";
import { routeURL } from "../../shared/urls.js";
import type { Project } from "../input/prepare.js";
import { crawl } from "./crawl.js";
import { deriveMocks, mergeRequests } from "./derive.js";
import { Prober, type ProbeResult } from "./prober.js";

export interface Discovered extends Project {
  decisions: Decisions;
  warnings: string[];
}

function isWanted(route: Route, filters: ScanFilters): boolean {
  return (
    allows(filters.routes, route.id) && route.states.some((state) => state.derive && allows(filters.states, state.id))
  );
}

/** Widest first: it shows the most links. */
function viewportIds({ viewports }: Config): string[] {
  return Object.entries(viewports)
    .toSorted(([, a], [, b]) => b.width - a.width)
    .map(([id]) => id);
}

async function resolveRoute(
  route: Route,
  results: ProbeResult[],
  lacksLoadingScreen: (loading: State) => Promise<boolean>,
): Promise<{ route: Route } & Required<Omit<Decisions, "leftOut">>> {
  const requests = mergeRequests(results.flatMap(({ output: probe }) => probe?.requests ?? []));
  const failure = results.every(({ output: probe }) => !probe)
    ? `The page could not be probed: ${results[0]?.failures[0]?.message}`
    : undefined;
  const realLooks = results.flatMap(({ output: probe }) => probe?.look ?? []);
  const skipped: NonNullable<Decisions["skipped"]> = [];
  // A state of a page that does not load is not one that does not apply, so it stays, and fails.
  const serverReach = results.find(({ output: probe }) => probe)?.output?.serverReach;
  const waitsOnServer = requests.some(({ role, isOnServer }) => role === "data" && isOnServer);
  const states: State[] = [];
  for (const state of route.states) {
    const mocks = state.derive && !failure ? deriveMocks(state.derive, requests, serverReach) : [];
    const resolved =
      state.derive && Array.isArray(mocks) ? { ...state, derived: { mocks, realLooks, failure } } : state;
    const cannotLoad = state.derive === "loading" && waitsOnServer && (await lacksLoadingScreen(resolved));
    if (Array.isArray(mocks) && !cannotLoad) states.push(resolved);
    else
      skipped.push({
        routeId: route.id,
        stateId: state.id,
        reason: "reason" in mocks ? redactText(mocks.reason) : NO_LOADING_SCREEN,
      });
  }
  return {
    route: { ...route, states },
    skipped,
    requests: requests.map(({ method, url, operation, role, reason }) => {
      return {
        routeId: route.id,
        method,
        url: redactText(url),
        ...(operation && { operation: redactText(operation) }),
        treatedAs: role === "data" ? "data" : "real",
        reason,
      };
    }),
  };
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
  const [widest = "", ...narrower] = viewportIds(config);
  const toRoute = (id: string, path: string): Route => ({ id, path, states: AUTO_STATES, isDiscovered: true });

  const crawled =
    start &&
    (await crawl(routeURL(config.baseURL, start.path), start.maxRoutes, (path, readsSitemap) =>
      prober.probe(toRoute("page", path), widest, readsSitemap),
    ));
  const routes = crawled ? crawled.routes.map(({ id, path }) => toRoute(id, path)) : config.routes;
  const resolved = await Promise.all(
    routes.map(async (route, index) => {
      if (!isWanted(route, filters)) return { route, skipped: [], requests: [] };
      // A phone's layout may ask for other data.
      const visits = [
        crawled?.routes[index]?.visit ?? prober.probe(route, widest),
        ...narrower.map((id) => prober.probe(route, id)),
      ];
      return resolveRoute(route, await Promise.all(visits.map(async (visit) => visit)), (loading) =>
        prober.lacksLoadingScreen(route, loading, widest),
      );
    }),
  );

  const leftOut = [...(crawled?.leftOut ?? [])].map(([path, reason]) => ({
    path: redactText(redactURL(path)),
    reason: redactText(reason),
  }));
  const unlisted = leftOut.length - LIMITS.leftOut;
  return {
    ...project,
    config: { ...config, routes: resolved.map(({ route }) => route) },
    decisions: {
      skipped: resolved.flatMap(({ skipped }) => skipped),
      requests: resolved.flatMap(({ requests }) => requests),
      ...(crawled && { leftOut: leftOut.slice(0, LIMITS.leftOut) }),
    },
    warnings: [
      ...(crawled?.warnings ?? []),
      ...(unlisted > 0 ? [`Discovery left out ${unlisted} more links than it lists.`] : []),
    ],
  };
}
