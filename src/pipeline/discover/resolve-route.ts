// Turns a route's derived states into plain mocks. A state is skipped only where the probes saw that it does not apply.
import type { Route, State } from "../../config/schema/config.js";
import type { ProbedRequest } from "../../protocol/probe.js";
import { NO_LOADING_SCREEN } from "../../protocol/visit.js";
import { redactText } from "../../report/redact.js";
import type { Decisions } from "../../report/schema.js";
import { routeURL } from "../../shared/urls.js";
import { deriveMocks, mergeRequests } from "./derive.js";
import { findDoubt, findOutage } from "./obstacles.js";
import type { Prober, ProbeResult } from "./prober.js";

export interface ResolvedRoute extends Required<Omit<Decisions, "leftOut">> {
  route: Route;
}

function requestsOf(results: ProbeResult[]): ProbedRequest[] {
  return mergeRequests(results.flatMap(({ output }) => output?.requests ?? []));
}

/** Gives the state with what was derived for it, or the reason to skip it. */
async function resolveState(
  route: Route,
  state: State,
  prober: Prober,
  baseURL: string,
): Promise<State | { reason: string }> {
  if (!state.derive) return state;
  const results = await prober.probeFor(route, state);
  const unreached = (failure: string): State => ({ ...state, derived: { mocks: [], realLooks: [], failure } });
  const outage = findOutage(results);
  if (outage) return unreached(outage);

  const requests = requestsOf(results);
  const mocks = deriveMocks(state.derive, requests, results[0]?.output?.serverReach);
  if (!Array.isArray(mocks)) {
    const doubt = findDoubt(results, routeURL(baseURL, state.endsAt ?? route.path), Boolean(route.isDiscovered));
    return doubt ? unreached(doubt) : mocks;
  }
  const realLooks = results.flatMap(({ output }) => output?.look ?? []);
  const resolved = { ...state, derived: { mocks, realLooks, failure: undefined } };
  const waitsOnServer =
    state.derive === "loading" && requests.some(({ role, isOnServer }) => role === "data" && isOnServer);
  return waitsOnServer && (await prober.lacksLoadingScreen(route, resolved)) ? { reason: NO_LOADING_SCREEN } : resolved;
}

export async function resolveRoute(route: Route, prober: Prober, baseURL: string): Promise<ResolvedRoute> {
  const outcomes = await Promise.all(
    route.states.map(async (state) => ({ state, outcome: await resolveState(route, state, prober, baseURL) })),
  );
  const probes = await Promise.all(
    route.states.filter(({ derive }) => derive).map((state) => prober.probeFor(route, state)),
  );
  return {
    route: { ...route, states: outcomes.flatMap(({ outcome }) => ("reason" in outcome ? [] : outcome)) },
    skipped: outcomes.flatMap(({ state, outcome }) =>
      "reason" in outcome ? { routeId: route.id, stateId: state.id, reason: redactText(outcome.reason) } : [],
    ),
    requests: requestsOf([...new Set(probes.flat())]).map(({ method, url, operation, role, reason }) => ({
      routeId: route.id,
      method,
      url: redactText(url),
      ...(operation && { operation: redactText(operation) }),
      treatedAs: role === "data" ? "data" : "real",
      reason,
    })),
  };
}
