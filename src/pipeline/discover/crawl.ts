import type { Link } from "../../protocol/probe.js";
import { redactText } from "../../report/redact.js";
import { StatecraftError } from "../../shared/errors.js";
import { isSamePlace, originOf } from "../../shared/urls.js";
import { idFor, pathOf, Patterns, refusalOf } from "./links.js";
import type { ProbeResult } from "./prober.js";

/** Dead ends do not count as routes, but must not go on for ever either. */
const VISITS_A_ROUTE = 3;

export interface Crawl {
  routes: { id: string; path: string; visit: ProbeResult }[];
  leftOut: Map<string, string>;
  warnings: string[];
}

type ProbePath = (path: string, readsSitemap: boolean) => Promise<ProbeResult>;

function problemOf({ output: probe, failures, diagnostics }: ProbeResult): string | undefined {
  if (!probe) return failures[0]?.message ?? "It did not load.";
  if (!probe.isHtml) return "It is not an HTML page.";
  return (diagnostics.navigationStatus ?? 0) >= 400 ? `It answered ${diagnostics.navigationStatus}.` : undefined;
}

/** Visits pages level by level, so that the result does not depend on which visit ends first. */
export async function crawl(start: string, maxRoutes: number, visit: ProbePath): Promise<Crawl> {
  const { routes, leftOut, warnings }: Crawl = { routes: [], leftOut: new Map(), warnings: [] };
  const patterns = new Patterns();
  const tried: string[] = [];
  const found: { url: string; visit: ProbeResult }[] = [];
  let queue = [start];

  function enqueue(links: Link[]): void {
    const own = links.filter(({ url }) => originOf(url) === originOf(start));
    const refused = new Map(
      own.flatMap((link) => (refusalOf(link) ? [[pathOf(link.url), refusalOf(link) ?? ""] as const] : [])),
    );
    for (const [path, reason] of refused) if (!found.some(({ url }) => pathOf(url) === path)) leftOut.set(path, reason);
    const safe = own.map(({ url }) => url).filter((url) => !leftOut.has(pathOf(url)));
    for (const url of safe) patterns.learn(url);
    // The plain address is a better sample than one with a filter in its query.
    queue = [...new Set([...queue, ...safe.toSorted((a, b) => Number(a.includes("?")) - Number(b.includes("?")))])];
  }

  function takeSamples(): string[] {
    const samples = new Map([...tried, ...found.map(({ url }) => url)].map((url) => [patterns.of(url), url]));
    return queue.filter((url) => {
      const sample = samples.get(patterns.of(url));
      if (sample === undefined) samples.set(patterns.of(url), url);
      else if (!isSamePlace(sample, url)) leftOut.set(pathOf(url), `It is like ${pathOf(sample)}`);
      return sample === undefined;
    });
  }

  function accept(url: string, result: ProbeResult): void {
    const problem = problemOf(result);
    if (problem && url === start && !result.output) {
      throw new StatecraftError(
        "DISCOVERY_FAILED",
        redactText(problem),
        "Give the address of a page of the app. If it needs a login, pass --storage-state.",
      );
    }
    if (problem && url !== start) return void leftOut.set(pathOf(url), problem);
    const hasMoved = !isSamePlace(url, result.url);
    if (result.output?.asksForPassword && (hasMoved || url === start)) {
      warnings.push(
        `${pathOf(url)} ${hasMoved ? `leads to a login page, ${pathOf(result.url)}` : "is a login page"} . To scan what is behind it, pass a fresh login with --storage-state.`,
      );
    }
    const isKnown = found.some((other) => patterns.of(other.url) === patterns.of(result.url));
    if (hasMoved && (isKnown || result.output?.asksForPassword))
      leftOut.set(pathOf(url), `It leads to ${pathOf(result.url)}`);
    if (!isKnown) found.push({ url: hasMoved ? result.url : url, visit: result });
    enqueue(result.output?.links ?? []);
  }

  while ((queue = takeSamples()).length > 0 && found.length < maxRoutes && tried.length < maxRoutes * VISITS_A_ROUTE) {
    const batch = queue.splice(0, maxRoutes - found.length);
    tried.push(...batch);
    const visits = await Promise.all(
      batch.map(async (url) => ({ url, result: await visit(pathOf(url), url === start) })),
    );
    for (const { url, result } of visits) accept(url, result);
  }
  for (const url of queue) leftOut.set(pathOf(url), `It is past the limit of ${maxRoutes} routes (--max-routes).`);

  const ids = new Set<string>();
  for (const { url, visit: result } of found)
    routes.push({ id: idFor(patterns.of(url), ids), path: pathOf(url), visit: result });
  return { routes, leftOut, warnings: warnings.slice(0, 1) };
}
