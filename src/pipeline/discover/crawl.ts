import type { Link } from "../../protocol/probe.js";
import { pastRouteLimit } from "../../report/notes.js";
import { redactText } from "../../report/redact.js";
import { StatecraftError } from "../../shared/errors.js";
import { isSamePlace, originOf, placeOf } from "../../shared/urls.js";
import { isUnexplained, refusalOf } from "./link-safety.js";
import { idFor, pathOf, Patterns, withoutSessionId } from "./links.js";
import type { ProbeResult } from "./prober.js";

/** Dead ends do not count as routes, but must not go on for ever either. */
const VISITS_A_ROUTE = 3;
const UNEXPLAINED = "It has no name, and so may change data.";
/** A link to one of these is no page of the app. */
const NOT_A_PAGE = /^The page left |Download is starting|ERR_ABORTED/;

export interface CrawledRoute {
  id: string;
  path: string;
  visit: ProbeResult;
}

export interface Crawl {
  routes: CrawledRoute[];
  leftOut: Map<string, string>;
  warnings: string[];
}

type ProbePath = (path: string, readsSitemap: boolean) => Promise<ProbeResult>;

/** The server failed, or the page never loaded. Such a page is a cell, which says so. */
export function isBroken({ output, diagnostics }: ProbeResult): boolean {
  return !output || (diagnostics.navigationStatus ?? 0) >= 500;
}

function reasonToLeaveOut(result: ProbeResult): string | undefined {
  const status = result.diagnostics.navigationStatus ?? 0;
  const failure = result.failures[0]?.message ?? "";
  if (status >= 400 && status < 500) return `It answered ${status}.`;
  if (!result.output && NOT_A_PAGE.test(failure)) return failure;
  return isBroken(result) || result.output?.isHtml ? undefined : "It is not an HTML page.";
}

/** The same for every way to write one address. */
function keyOf(url: string): string {
  const { searchParams, hash } = new URL(url);
  searchParams.sort();
  return `${placeOf(url)}?${searchParams.toString()}${hash.replace(/^[^?]*/, "")}`;
}

class Crawler {
  readonly leftOut = new Map<string, string>();
  readonly warnings: string[] = [];
  readonly found: { url: string; visit: ProbeResult }[] = [];
  readonly patterns = new Patterns();
  readonly tried: string[] = [];
  readonly #start: string;
  readonly #refused = new Map<string, { url: string; reason: string }>();
  readonly #named = new Set<string>();
  #queue: string[];

  constructor(start: string) {
    this.#start = start;
    this.#queue = [start];
  }

  /** One address of each kind that has had no visit. A link that is refused by now has left the queue. */
  samples(): string[] {
    const samples = new Map(
      [...this.tried, ...this.found.map(({ url }) => url)].map((url) => [this.patterns.of(url), url]),
    );
    this.#queue = this.#queue.filter((url) => {
      if (this.#refused.has(keyOf(url))) return false;
      const sample = samples.get(this.patterns.of(url));
      if (sample === undefined) samples.set(this.patterns.of(url), url);
      else if (!isSamePlace(sample, url)) this.leftOut.set(pathOf(url), `It is like ${pathOf(sample)}`);
      return sample === undefined;
    });
    return this.#queue;
  }

  accept(url: string, result: ProbeResult): void {
    const { output: probe } = result;
    const isStart = url === this.#start;
    if (isStart && !probe) {
      const hint = "Give the address of a page of the app. If it needs a login, pass --storage-state.";
      throw new StatecraftError(
        "DISCOVERY_FAILED",
        redactText(result.failures[0]?.message ?? "It did not load."),
        hint,
      );
    }
    const reason = reasonToLeaveOut(result);
    if (reason && !isStart) return void this.leftOut.set(pathOf(url), reason);
    const endURL = withoutSessionId(result.url);
    const hasMoved = !isBroken(result) && !isSamePlace(url, endURL);
    if (probe?.asksForPassword && (hasMoved || isStart)) {
      this.warnings.push(
        `${pathOf(url)} ${hasMoved ? `leads to a login page, ${pathOf(endURL)}` : "is a login page"} . To scan what is behind it, pass a fresh login with --storage-state.`,
      );
    }
    const page = hasMoved ? endURL : url;
    const isKnown = this.found.some((other) => this.patterns.of(other.url) === this.patterns.of(page));
    if (hasMoved && (isKnown || probe?.asksForPassword)) this.leftOut.set(pathOf(url), `It leads to ${pathOf(endURL)}`);
    if (!isKnown) this.found.push({ url: page, visit: result });
    this.#enqueue(probe?.links ?? []);
  }

  /** Lists as left out only what had no visit, or did not become a route. */
  finish(): void {
    const visited = new Set([...this.tried, ...this.found.map(({ url }) => url)].map(keyOf));
    for (const [key, { url, reason }] of this.#refused) if (!visited.has(key)) this.leftOut.set(pathOf(url), reason);
    for (const { url } of this.found) this.leftOut.delete(pathOf(url));
  }

  #enqueue(links: Link[]): void {
    const own = links
      .filter(({ url }) => originOf(url) === originOf(this.#start))
      .map((link) => ({ ...link, url: withoutSessionId(link.url) }));
    for (const { url, text } of own) if (text) this.#named.add(keyOf(url));
    for (const link of own) {
      const key = keyOf(link.url);
      if (this.#named.has(key) && this.#refused.get(key)?.reason === UNEXPLAINED) this.#refused.delete(key);
      const reason = refusalOf(link) ?? (isUnexplained(link) && !this.#named.has(key) ? UNEXPLAINED : undefined);
      if (reason && !this.#refused.has(key)) this.#refused.set(key, { url: link.url, reason });
    }
    const safe = own
      .map(({ url }) => url)
      .filter((url) => !this.#refused.has(keyOf(url)) && !this.leftOut.has(pathOf(url)));
    for (const url of safe) this.patterns.learn(url);
    // The plain address is a better sample than one with a filter in its query.
    const sorted = safe.toSorted((a, b) => Number(a.includes("?")) - Number(b.includes("?")));
    this.#queue = [...new Set([...this.#queue, ...sorted])];
  }
}

/** Visits pages level by level, so that the result does not depend on which visit ends first. */
export async function crawl(start: string, maxRoutes: number, probe: ProbePath): Promise<Crawl> {
  const crawler = new Crawler(start);
  const { found, tried, patterns, leftOut, warnings } = crawler;
  let waiting: string[];
  while (
    (waiting = crawler.samples()).length > 0 &&
    found.length < maxRoutes &&
    tried.length < maxRoutes * VISITS_A_ROUTE
  ) {
    const batch = waiting.slice(0, maxRoutes - found.length);
    tried.push(...batch);
    const visits = await Promise.all(
      batch.map(async (url) => ({ url, result: await probe(pathOf(url), url === start) })),
    );
    for (const { url, result } of visits) crawler.accept(url, result);
  }
  crawler.finish();

  const ids = new Set<string>();
  const unvisited = waiting.map((url): [string, string] => [pathOf(url), pastRouteLimit(maxRoutes)]);
  return {
    routes: found.map(({ url, visit }) => ({ id: idFor(patterns.of(url), ids), path: pathOf(url), visit })),
    // First, so that a cap on the list never hides them.
    leftOut: new Map([...unvisited, ...leftOut]),
    warnings: warnings.slice(0, 1),
  };
}
