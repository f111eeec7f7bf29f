// Turns a route's derived states into plain mocks. A state is skipped only where the probes saw that it does not apply.
import type { Route, State } from "../../../config/schema/config.js";
import { AUTO_STATES } from "../../../config/schema/derive.js";
import { keyOfCall, type Probe } from "../../../protocol/probe.js";
import type { RealScreen } from "../../../shared/screen.js";
import { NO_LOADING_SCREEN } from "../../../protocol/visit.js";
import { redactText } from "../../../report/redact.js";
import type { Decisions } from "../../../report/schema.js";
import { routeURL } from "../../../shared/urls.js";
import { deriveMocks, NO_LIST_SHOWN } from "./derive.js";
import { longPollsIn, type Findings, type Investigator } from "./investigate.js";
import { findDoubt, findOutage } from "./obstacles.js";
import type { Prober } from "../probing/prober.js";

export interface Resolver {
  prober: Prober;
  investigator: Investigator;
  baseURL: string;
}

export interface ResolvedRoute extends Required<Omit<Decisions, "leftOut">> {
  route: Route;
}

function realScreenOf({ screen, look }: Probe, { calls, pages }: Findings): RealScreen {
  const data = calls.filter(({ role }) => role === "data");
  // A value that the frame has too, such as the user's name, stays whatever happens to the data.
  const others = new Set(calls.filter(({ role }) => role !== "data").flatMap(({ shownIn }) => shownIn));
  const own = (texts: string[]): string[] => {
    const inContent = pages.inContent(texts).filter((text) => !others.has(text));
    return inContent.length > 0
      ? inContent
      : texts.filter((text) => !others.has(text) && data.some((call) => pages.isMasterList(call)));
  };
  return {
    ...screen,
    look,
    dataTexts: own(data.flatMap(({ shownIn }) => shownIn)),
    listTexts: own(data.flatMap(({ listShownIn }) => listShownIn)),
  };
}

/** As those in a closed menu are. A chart shows its list with no text. */
function hasOnlyUnseenLists({ calls, results }: Findings): boolean {
  const lists = calls.filter(({ role, collections }) => role === "data" && collections.length > 0);
  const hasChart = results.some(({ output }) => output?.parts.some((part) => /canvas|chart|graph|plot/i.test(part)));
  return lists.length > 0 && !hasChart && lists.every(({ listShownIn }) => listShownIn.length === 0);
}

/** Gives the state with what was derived for it, or the reason to skip it. */
async function resolveState(
  route: Route,
  state: State,
  { prober, investigator, baseURL }: Resolver,
): Promise<State | { reason: string }> {
  if (!state.derive) return state;
  const findings = await investigator.investigate(route, state);
  const { results, calls } = findings;
  const unreached = (failure: string): State => ({ ...state, derived: { mocks: [], realScreens: {}, failure } });
  const outage = findOutage(findings);
  if (outage) return unreached(outage);

  // Nobody asked for this one state, so it has to be likely to show.
  const isUnseen = state.derive === "empty" && AUTO_STATES.includes(state) && hasOnlyUnseenLists(findings);
  const mocks = isUnseen
    ? { reason: NO_LIST_SHOWN }
    : deriveMocks(state.derive, calls, results[0]?.output?.serverReach);
  if (!Array.isArray(mocks)) {
    const doubt = findDoubt(findings, routeURL(baseURL, state.endsAt ?? route.path), Boolean(route.isDiscovered));
    return doubt ? unreached(doubt) : mocks;
  }
  const screens = results.map(({ output }, index) => [
    prober.viewportIds[index],
    output && realScreenOf(output, findings),
  ]);
  const realScreens = Object.fromEntries(screens) as Record<string, RealScreen>;
  const resolved = { ...state, derived: { mocks, realScreens, failure: undefined } };
  const waitsOnServer =
    state.derive === "loading" && calls.some(({ role, isOnServer }) => role === "data" && isOnServer);
  return waitsOnServer && (await prober.lacksLoadingScreen(route, resolved)) ? { reason: NO_LOADING_SCREEN } : resolved;
}

export async function resolveRoute(route: Route, resolver: Resolver): Promise<ResolvedRoute> {
  const outcomes = await Promise.all(
    route.states.map(async (state) => ({ state, outcome: await resolveState(route, state, resolver) })),
  );
  const findings = await Promise.all(
    route.states.filter(({ derive }) => derive).map((state) => resolver.investigator.investigate(route, state)),
  );
  // A call that is data in one of the states is listed as data.
  const calls = findings
    .flatMap((found) => found.calls)
    .toSorted((a, b) => Number(a.role === "data") - Number(b.role === "data"));
  const listed = [...new Map(calls.map((call) => [keyOfCall(call), call]))].toSorted(([a], [b]) => (a < b ? -1 : 1));
  return {
    route: {
      ...route,
      longPolls: findings.flatMap(({ results }) => longPollsIn(results)),
      states: outcomes.flatMap(({ outcome }) => ("reason" in outcome ? [] : outcome)),
    },
    skipped: outcomes.flatMap(({ state, outcome }) =>
      "reason" in outcome ? { routeId: route.id, stateId: state.id, reason: redactText(outcome.reason) } : [],
    ),
    requests: listed.map(([, { method, url, operation, role, reason, isOnServer }]) => ({
      routeId: route.id,
      method,
      url: redactText(url),
      ...(operation && { operation: redactText(operation) }),
      treatedAs: role === "data" ? "data" : "real",
      reason: isOnServer ? `on the server, ${reason}` : reason,
    })),
  };
}
