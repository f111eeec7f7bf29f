import type { Link } from "../../../protocol/probe.js";
import { pastRouteLimit } from "../../../report/notes.js";
import { pathOf } from "../../../shared/urls.js";
import type { ProbeResult } from "../probing/prober.js";
import { Crawler, isBroken, VISITS_A_ROUTE } from "./crawler.js";
import { idsFor } from "./ids.js";
import type { TryLink } from "./suspects.js";

export interface CrawledRoute {
  id: string;
  path: string;
  visit: ProbeResult;
}

export interface Crawl {
  routes: CrawledRoute[];
  /** The first route leads to a login. */
  isLockedOut: boolean;
  leftOut: Map<string, string>;
  warnings: string[];
}

export interface Visits {
  probe: (path: string, readsSitemap: boolean) => Promise<ProbeResult>;
  tryLink: TryLink;
  /** A page that the start may not link to. */
  alsoURL?: string | undefined;
  /** Gives the links that a page has behind its controls. It is asked once those in sight are used up. */
  uncover?: ((path: string, visit: ProbeResult) => Promise<Link[]>) | undefined;
}

/** Visits pages level by level, so that the result does not depend on which visit ends first. */
export async function crawl(
  start: string,
  maxRoutes: number,
  { probe, tryLink, uncover, alsoURL }: Visits,
): Promise<Crawl> {
  const crawler = new Crawler(start, maxRoutes * VISITS_A_ROUTE);
  const { found, tried, patterns, leftOut, warnings } = crawler;
  let waiting: string[];
  async function nextSamples(): Promise<string[]> {
    if (crawler.samples().length > 0 || !uncover) return crawler.samples();
    const pages = found.filter(({ visit }) => !isBroken(visit));
    const uncovered = await Promise.all(
      pages.map(async ({ url, visit }) => ({ url, links: await uncover(pathOf(url), visit) })),
    );
    for (const { url, links } of uncovered) crawler.enqueue(url, links);
    return crawler.samples();
  }
  while (
    (waiting = await nextSamples()).length > 0 &&
    found.length < maxRoutes &&
    tried.size < maxRoutes * VISITS_A_ROUTE
  ) {
    const batch = crawler.nextBatch(waiting, maxRoutes - found.length);
    // A trial may rule links out, so the batch is then chosen again.
    if (await crawler.suspects.tryAmong(batch, tryLink)) continue;
    for (const url of batch) tried.add(url);
    const visits = await Promise.all(
      batch.map(async (url) => ({ url, result: await probe(pathOf(url), url === start) })),
    );
    if (alsoURL && batch.includes(start)) crawler.enqueue(start, [{ url: alsoURL, text: "", isAction: false }]);
    for (const { url, result } of visits) crawler.accept(url, result);
  }
  crawler.finish();

  const { lockedVisit } = crawler;
  const pages = lockedVisit
    ? [{ url: start, visit: lockedVisit }, ...found.filter(({ url }) => patterns.of(url) !== patterns.of(start))]
    : found;
  const ids = idsFor(pages.map(({ url }) => ({ url, place: patterns.placeOf(url) })));
  const unvisited = waiting.map((url): [string, string] => [pathOf(url), pastRouteLimit(maxRoutes)]);
  return {
    routes: pages.map(({ url, visit }, index) => ({ id: ids[index] ?? "", path: pathOf(url), visit })),
    isLockedOut: lockedVisit !== undefined,
    // First, so that a cap on the list never hides them.
    leftOut: new Map([...unvisited, ...leftOut]),
    warnings: warnings.slice(0, 1),
  };
}
