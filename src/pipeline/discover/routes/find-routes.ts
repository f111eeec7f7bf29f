import type { Route } from "../../../config/schema/config.js";
import { AUTO_STATES } from "../../../config/schema/derive.js";
import type { Link } from "../../../protocol/probe.js";
import type { StoredScan } from "../../../report/records.js";
import { REDACTED, redactText, redactURL } from "../../../report/redact.js";
import type { Decisions } from "../../../report/schema.js";
import { StatecraftError } from "../../../shared/errors.js";
import { LIMITS } from "../../../shared/limits.js";
import { waysIn } from "../../../shared/login-pages.js";
import { pathOf, routeURL } from "../../../shared/urls.js";
import type { Project } from "../../input/prepare.js";
import type { Explorer } from "../explore/explorer.js";
import { Clicks } from "./clicks.js";
import { crawl } from "./crawl.js";
import { isBroken } from "./crawler.js";
import type { Prober, ProbeResult } from "../probing/prober.js";

const DEFAULT_MAX_ROUTES = 20;

export interface FoundRoutes {
  routes: Route[];
  leftOut: NonNullable<Decisions["leftOut"]>;
  warnings: string[];
}

function toRoute(id: string, path: string): Route {
  return { id, path, states: AUTO_STATES, isDiscovered: true };
}

/** An outage can hide the links to a page, and a rerun must not forget that page's failures for that. */
function routesToKeep(lastScan: StoredScan | undefined, found: Route[], baseURL: string): Route[] {
  if (lastScan?.report.project.baseURL !== redactURL(baseURL)) return [];
  const missing = lastScan.report.executions.filter(({ routeId }) => !found.some(({ id }) => id === routeId));
  const lost = missing.find(({ routePath, status }) => routePath.includes(REDACTED) && status === "failed");
  if (lost) {
    const message = `The last scan failed at ${lost.routePath} , and discovery did not find that page again.`;
    throw new StatecraftError(
      "DISCOVERY_FAILED",
      message,
      "Check that the app works, or scan without --failed and --keep.",
    );
  }
  const paths = new Map(missing.map(({ routeId, routePath }) => [routeId, routePath]));
  return [...paths].filter(([, path]) => !path.includes(REDACTED)).map(([id, path]) => toRoute(id, path));
}

export async function findRoutes(
  { config, lastScan }: Project,
  start: NonNullable<Project["start"]> & { alsoURL?: string },
  prober: Prober,
  explorer: Explorer,
): Promise<FoundRoutes> {
  const clicks = new Clicks((path, ...what) => prober.clickThrough(toRoute("page", path), ...what));
  async function uncover(path: string, visit: ProbeResult): Promise<Link[]> {
    prober.adopt(toRoute("page", path), visit);
    const [clicked, explored] = await Promise.all([
      clicks.linksOf(path, visit.output?.clickables ?? []),
      config.explore ? explorer.linksOf(toRoute("page", path)) : [],
    ]);
    // Exploring knows the way to a link, and so can put a doubtful one to a trial.
    return [...explored, ...clicked.filter(({ url }) => !explored.some((other) => other.url === url))];
  }
  const crawled = await crawl(routeURL(config.baseURL, start.path), start.maxRoutes ?? DEFAULT_MAX_ROUTES, {
    probe: (path, readsSitemap) => prober.probeForLinks(toRoute("page", path), readsSitemap),
    alsoURL: start.alsoURL,
    tryLink: ({ page, link }) => prober.isRouted(toRoute("page", pathOf(page)), link),
    uncover,
  });
  const warnings = [
    ...crawled.warnings.flatMap((warning) => (config.auth ? warning : [warning, waysIn(config.baseURL)])),
    ...clicks.warnings,
    ...(crawled.routes[0]?.visit.output?.siteFiles?.problems ?? []).map(redactText),
  ];
  const routes = crawled.routes.map(({ id, path, visit }, index) => {
    const route = toRoute(id, path);
    const hadStates = lastScan?.report.executions.some((cell) => cell.routeId === id && cell.stateId !== "success");
    prober.adopt(route, visit);
    const isSuccessOnly = index === 0 ? crawled.isLockedOut : isBroken(visit);
    if (hadStates || !isSuccessOnly) return route;
    if (index > 0) warnings.push(`${path} is broken, so no state was derived for it.`);
    return { ...route, states: [{ id: "success" }], explore: false };
  });
  const redacted = [...crawled.leftOut].map(([path, reason]) => ({
    path: redactText(redactURL(path)),
    reason: redactText(reason),
  }));
  // Links that differ only in their query's values now read the same.
  const leftOut = [...new Map(redacted.map((link) => [`${link.path} ${link.reason}`, link])).values()];
  if (leftOut.length > LIMITS.leftOut)
    warnings.push(`Discovery left out ${leftOut.length - LIMITS.leftOut} more links than it lists.`);
  return {
    routes: [...routes, ...routesToKeep(lastScan, routes, config.baseURL)],
    leftOut: leftOut.slice(0, LIMITS.leftOut),
    warnings,
  };
}
