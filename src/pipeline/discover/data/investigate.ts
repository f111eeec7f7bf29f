// Gathers the evidence on a page's calls: its own probes, those of other routes, and experiments.
import type { Route, State } from "../../../config/schema/config.js";
import { keyOfCall, type JudgedCall, type Probe, type ProbedCall } from "../../../protocol/probe.js";
import { isSamePlace } from "../../../shared/urls.js";
import { authOf } from "../../input/resolve-state.js";
import { PLAIN_STATE, setupKey, type Prober, type ProbeResult } from "../probing/prober.js";
import { Comparison, makes } from "./comparison.js";
import { interferenceFor } from "./derive.js";
import { effectOf, type Effect } from "./effect.js";
import { judgeCalls, type Interference } from "./judge.js";

const MAX_WITNESSES = 6;

export interface Findings {
  /** One for each viewport, the widest first. */
  results: ProbeResult[];
  calls: JudgedCall[];
  pages: Comparison;
}

interface Venue {
  route: Route;
  state: State;
  viewport: number;
  result: ProbeResult;
}

function union<T>(a: T[], b: T[]): T[] {
  return [...new Set([...a, ...b])];
}

/** A write outweighs all. Otherwise a try that worked outweighs one that did not. */
function mergeTwo(a: ProbedCall, b: ProbedCall): ProbedCall {
  const weight = ({ ruling, status = 500 }: ProbedCall): number =>
    ruling?.isCertain ? 3 : !ruling || ruling.role === "data" ? 2 : Number(status < 400);
  const lists = (["collections", "shownIn", "listShownIn", "itemPaths", "textPaths", "namePaths"] as const).map(
    (key) => [key, union(a[key], b[key])],
  );
  const flags = (
    [
      "isOnServer",
      "isTooLarge",
      "isFollowed",
      "isPagesRecord",
      "isBatched",
      "isInseparable",
      "hasCollection",
      "isAggregate",
    ] as const
  ).map((key) => [key, a[key] || b[key]]);
  const isAfterSteps = a.isAfterSteps && b.isAfterSteps;
  return {
    ...(weight(b) > weight(a) ? b : a),
    isAfterSteps,
    sizes: union(a.sizes, b.sizes),
    figures: union(a.figures, b.figures),
    shownValues: { ...b.shownValues, ...a.shownValues },
    ...(Object.fromEntries([...lists, ...flags]) as Partial<ProbedCall>),
  };
}

/** One entry for each call, however often and at whichever viewport it was made. */
function mergeCalls(calls: ProbedCall[]): ProbedCall[] {
  const merged = new Map<string, ProbedCall>();
  for (const call of calls) merged.set(keyOfCall(call), mergeTwo(merged.get(keyOfCall(call)) ?? call, call));
  return [...merged].toSorted(([a], [b]) => (a < b ? -1 : 1)).map(([, call]) => call);
}

function probesOf(results: ProbeResult[]): Probe[] {
  return results.flatMap(({ output }) => output ?? []);
}

export function longPollsIn(results: ProbeResult[]): string[] {
  return probesOf(results).flatMap(({ longPolls }) => longPolls);
}

export class Investigator {
  readonly #prober: Prober;
  /** Spread over all routes whatever the filters, so that every scan of them comes to the same decisions. */
  readonly #witnesses: Route[];
  readonly #findings = new Map<string, Promise<Findings>>();
  readonly #effects = new Map<string, Promise<Effect | undefined>>();

  constructor(prober: Prober, routes: Route[]) {
    const distinct = routes.filter(({ path }, index) => routes.findIndex((other) => other.path === path) === index);
    const step = Math.max(1, distinct.length / MAX_WITNESSES);
    this.#witnesses = distinct.filter((_, index) => index % step < 1);
    this.#prober = prober;
  }

  investigate(route: Route, state: State): Promise<Findings> {
    const key = route.id + setupKey(state);
    const findings = this.#findings.get(key) ?? this.#investigate(route, state);
    this.#findings.set(key, findings);
    return findings;
  }

  async #investigate(route: Route, state: State): Promise<Findings> {
    const results = await this.#prober.probeFor(route, state);
    const calls = mergeCalls(probesOf(results).flatMap((probe) => probe.calls));
    const isOpen = calls.some(({ ruling }) => !ruling) || probesOf(results).some(({ troubles }) => troubles.length > 0);
    const witnesses = isOpen ? await this.#hearWitnesses(authOf(route, state)) : [];
    const own = results.map((result, viewport): Venue => ({ route, state, viewport, result }));
    const isPlain = setupKey(state) === setupKey(PLAIN_STATE);
    const run = (venues: Venue[], call: ProbedCall, how: Interference): Promise<Effect | undefined> => {
      const venue = venues.find(({ result }) => result.output && makes(result.output, call));
      return venue ? this.#experiment(venue, witnesses, call, how) : Promise.resolve(undefined);
    };
    const pages = this.#compare(results, witnesses, route.id === this.#witnesses[0]?.id);
    // The page with the most calls shows best what waits for one.
    const busiest = witnesses.toSorted(
      (a, b) => (b.result.output?.calls.length ?? 0) - (a.result.output?.calls.length ?? 0),
    );
    const judged = await judgeCalls(calls, pages, {
      here: (call, how) => run(own, call, how),
      once: (call, how) => run(isPlain && pages.isShared(call) ? [...busiest, ...own] : own, call, how),
    });
    return { results, calls: judged, pages };
  }

  /** A role's page is compared with what that role sees elsewhere, and signs no other role in. */
  #hearWitnesses(auth: boolean | string): Promise<Venue[]> {
    const isRole = typeof auth === "string";
    const routes = this.#witnesses.filter((route) => isRole || typeof route.auth !== "string");
    return Promise.all(
      routes.map(async (route) => {
        const state = isRole && route.auth !== auth ? { ...PLAIN_STATE, auth } : PLAIN_STATE;
        return { route, state, viewport: 0, result: await this.#prober.probe(route, state, 0) };
      }),
    );
  }

  #compare(results: ProbeResult[], witnesses: Venue[], isStart = false): Comparison {
    const isOther = ({ url }: ProbeResult): boolean =>
      !results.some((own) => own.url === url || (isSamePlace(own.url, url) && !url.includes("?")));
    return new Comparison(probesOf(results), probesOf(witnesses.map(({ result }) => result).filter(isOther)), isStart);
  }

  #experiment(
    { route, state, viewport, result }: Venue,
    witnesses: Venue[],
    call: ProbedCall,
    how: Interference,
  ): Promise<Effect | undefined> {
    const key = [route.id, setupKey(state), viewport, keyOfCall(call), how].join();
    const effect =
      this.#effects.get(key) ??
      this.#prober
        .experiment(
          { ...route, longPolls: longPollsIn([result]) },
          state,
          viewport,
          interferenceFor(call, how, result.output?.calls ?? []),
        )
        .then((trial) => effectOf(call, result, trial, this.#compare([result], witnesses).frameWordings));
    this.#effects.set(key, effect);
    return effect;
  }
}
