import { hasLeftApp } from "../../../protocol/left-app.js";
import type { Link, ProbedCall } from "../../../protocol/probe.js";
import { redactText } from "../../../report/redact.js";
import { StatecraftError } from "../../../shared/errors.js";
import { groupBy } from "../../../shared/group-by.js";
import { waysIn } from "../../../shared/login-pages.js";
import { refusalOf } from "../../../shared/safety/links.js";
import { isSamePlace, originOf, pathOf, placeOf } from "../../../shared/urls.js";
import { learnKinds } from "./kinds.js";
import type { Page } from "./likeness.js";
import { hasGap, withoutSessionId } from "./links.js";
import { Patterns } from "./patterns.js";
import { robotsVeto } from "./robots.js";
import { Suspects } from "./suspects.js";
import type { ProbeResult } from "../probing/prober.js";

/** Dead ends do not count as routes, but must not go on for ever either. */
export const VISITS_A_ROUTE = 3;
const MAX_LINKS = 10_000;
const DISALLOWED = "The site's robots.txt disallows it.";
const HOW_TO_SCAN = "To scan it anyway, name it as a route in a config.";
/** A link to one of these is no page of the app. */
const NOT_A_PAGE = /Download is starting|ERR_ABORTED/;

/** The server failed, or the page never loaded. Such a page is a cell, which says so. */
export function isBroken({ output, diagnostics }: ProbeResult): boolean {
  return !output || (diagnostics.navigationStatus ?? 0) >= 500;
}

function reasonToLeaveOut(result: ProbeResult): string | undefined {
  const status = result.diagnostics.navigationStatus ?? 0;
  const failure = result.failures[0]?.message ?? "";
  if (status >= 400 && status < 500) return `It answered ${status}.`;
  if (!result.output && (hasLeftApp(result) || NOT_A_PAGE.test(failure))) return failure;
  return isBroken(result) || result.output?.isHtml ? undefined : "It is not an HTML page.";
}

/** The same for every way to write one address. */
function keyOf(url: string): string {
  const { searchParams, hash } = new URL(url);
  searchParams.sort();
  return `${placeOf(url)}?${searchParams.toString()}${hash.replace(/^[^?]*/, "")}`;
}

/** The page answered 200, as an app that routes in the browser always does, and its own record is missing. */
function missingRecordOf({ output }: ProbeResult): ProbedCall | undefined {
  const records = output?.calls.filter(({ isPagesRecord }) => isPagesRecord) ?? [];
  return records.every(({ status }) => status === 404 || status === 410) ? records[0] : undefined;
}

export class Crawler {
  readonly leftOut = new Map<string, string>();
  readonly warnings: string[] = [];
  readonly found: { url: string; visit: ProbeResult }[] = [];
  readonly patterns = new Patterns();
  readonly tried = new Set<string>();
  readonly suspects: Suspects;
  /** The start page's visit, if it led to a login. That page stays a route, so that a scan which was locked out does not pass. */
  lockedVisit: ProbeResult | undefined;
  readonly #start: string;
  readonly #refused = new Map<string, { url: string; reason: string }>();
  /** Every link that may be followed, by its key, in the order found. */
  readonly #links = new Map<string, Pick<Link, "url" | "isHidden" | "isInMenu">>();
  #isDisallowed: (url: string) => boolean = () => false;

  constructor(start: string, maxTrials: number) {
    this.#start = start;
    this.suspects = new Suspects(start, maxTrials);
    this.#links.set(keyOf(start), { url: start });
  }

  /** One address of each kind that is no route yet. Those that a user can reach come first. */
  samples(): string[] {
    const { patterns } = this;
    const taken = new Set(this.found.map(({ url }) => patterns.of(url)));
    const deadEnds = groupBy([...this.tried], (url) => patterns.of(url));
    const tried = new Set([...this.tried].map(keyOf));
    const rank = ({ url, isHidden }: Pick<Link, "url" | "isHidden">): number =>
      isHidden ? 3 : this.suspects.has(url) ? 2 : Number(url.includes("?"));
    return [...this.#links]
      .filter(([key, { url }]) => !tried.has(key) && !this.#refused.has(key) && !this.suspects.refusalOf(url))
      .map(([, link]) => ({ url: link.url, rank: rank(link) }))
      .toSorted((a, b) => a.rank - b.rank)
      .map(({ url }) => url)
      .filter((url) => {
        const pattern = patterns.of(url);
        return (deadEnds.get(pattern)?.length ?? 0) < VISITS_A_ROUTE && !taken.has(pattern) && taken.add(pattern);
      });
  }

  /** The next ones to visit. Two siblings are enough to tell whether the others need a visit at all. */
  nextBatch(samples: string[], size: number): string[] {
    const hasReachable = samples.some((url) => !this.#links.get(keyOf(url))?.isHidden);
    const siblings = new Map<string, number>();
    const mayGo = (url: string): boolean => {
      const { isHidden, isInMenu } = this.#links.get(keyOf(url)) ?? {};
      const family = url.includes("?")
        ? this.patterns.placeOf(url)
        : this.patterns.segmentsOf(url).slice(0, -1).join("/");
      siblings.set(family, (siblings.get(family) ?? 0) + 1);
      return (
        !(isHidden && hasReachable) &&
        (family === "" || Boolean(isInMenu && !url.includes("?")) || (siblings.get(family) ?? 0) <= 2)
      );
    };
    return samples.filter(mayGo).slice(0, size);
  }

  accept(url: string, result: ProbeResult): void {
    const { output: probe } = result;
    const isStart = url === this.#start;
    if (isStart && !probe) {
      const hint = hasLeftApp(result) ? waysIn(url) : "Give the address of a page of the app.";
      throw new StatecraftError(
        "DISCOVERY_FAILED",
        redactText(result.failures[0]?.message ?? "It did not load."),
        hint,
      );
    }
    // A menu leads to sections, which have no record of their own.
    const missing = this.#links.get(keyOf(url))?.isInMenu ? undefined : missingRecordOf(result);
    const reason = reasonToLeaveOut(result) ?? (missing && `Its own record answered ${missing.status}.`);
    if (reason && !isStart) return void this.leftOut.set(pathOf(url), reason);
    const endURL = withoutSessionId(result.url);
    if (isStart && probe?.siteFiles?.robots) this.#isDisallowed = robotsVeto(probe.siteFiles.robots, [url, endURL]);
    const hasMoved = !isBroken(result) && !isSamePlace(url, endURL);
    if (probe?.screen.asksForPassword && (hasMoved || isStart)) {
      this.warnings.push(
        `${pathOf(url)} ${hasMoved ? `leads to a login page, ${pathOf(endURL)}` : "is a login page"} .`,
      );
    }
    const page = hasMoved ? endURL : url;
    if (probe && !isBroken(result)) this.#learnFrom({ url: page, probe });
    const isKnown = this.found.some((other) => this.patterns.of(other.url) === this.patterns.of(page));
    if (hasMoved && isStart && probe?.screen.asksForPassword) this.lockedVisit = result;
    else if (hasMoved && (isKnown || probe?.screen.asksForPassword))
      this.leftOut.set(pathOf(url), `It leads to ${pathOf(endURL)}`);
    if (!isKnown) this.found.push({ url: page, visit: result });
    this.enqueue(page, probe?.links ?? []);
  }

  /** Lists each link that is no route, with the reason. */
  finish(): void {
    const { patterns } = this;
    const routes = new Map(this.found.map(({ url }) => [patterns.of(url), url]));
    const visited = new Set([...this.tried, ...routes.values()].map(keyOf));
    for (const { url } of this.#links.values()) {
      const sample =
        routes.get(patterns.of(url)) ?? [...this.tried].find((tried) => patterns.of(tried) === patterns.of(url));
      const isOther = sample !== undefined && keyOf(sample) !== keyOf(url) && !this.leftOut.has(pathOf(url));
      if (isOther) this.leftOut.set(pathOf(url), `It is like ${pathOf(sample)}`);
      const suspicion = !visited.has(keyOf(url)) && this.suspects.refusalOf(url);
      if (suspicion) this.leftOut.set(pathOf(url), `${suspicion} ${HOW_TO_SCAN}`);
    }
    for (const [key, { url, reason }] of this.#refused) if (!visited.has(key)) this.leftOut.set(pathOf(url), reason);
    for (const url of routes.values()) this.leftOut.delete(pathOf(url));
  }

  #learnFrom(page: Page): void {
    const { patterns, found } = this;
    learnKinds(page, {
      patterns,
      found: found.flatMap(({ url, visit }) => (visit.output && !isBroken(visit) ? { url, probe: visit.output } : [])),
      isInMenu: (url) => this.#links.get(keyOf(url))?.isInMenu ?? false,
      countChildren: (parent) => {
        const isChild = (url: string): boolean => patterns.placeOf(url).startsWith(`/${parent.join("/")}/`);
        return [...this.#links.values()].filter(({ url }) => isChild(url)).length;
      },
    });
    // What was learned may also make one route of two that were found before.
    const kinds = new Set<string>();
    const kept = found.filter(({ url }) => !kinds.has(patterns.of(url)) && kinds.add(patterns.of(url)));
    found.splice(0, found.length, ...kept);
  }

  enqueue(page: string, links: Link[]): void {
    const own = links
      .filter(({ url }) => originOf(url) === originOf(this.#start))
      .map((link) => ({ ...link, url: withoutSessionId(link.url) }));
    this.suspects.note(page, own, this.patterns.segmentsOf(page).at(-1) === "*");
    for (const link of own) {
      const key = keyOf(link.url);
      const refusal = refusalOf(link) ?? (this.#isDisallowed(link.url) ? DISALLOWED : undefined);
      const reason = hasGap(link.url) ? "Its address lacks a value." : refusal && `${refusal} ${HOW_TO_SCAN}`;
      if (reason && !this.#refused.has(key)) this.#refused.set(key, { url: link.url, reason });
    }
    for (const { url, isHidden = false, isInMenu = false } of own) {
      const known = this.#links.get(keyOf(url));
      if (isInMenu) this.patterns.noteMenuLink(url);
      if (known || this.#links.size < MAX_LINKS)
        this.#links.set(keyOf(url), {
          url: known?.url ?? url,
          isHidden: isHidden && (known?.isHidden ?? true),
          isInMenu: isInMenu || known?.isInMenu,
        });
    }
  }
}
