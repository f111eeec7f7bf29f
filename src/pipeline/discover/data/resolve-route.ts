// Turns a route's derived states into plain mocks. A state is skipped only where the probes saw that it does not apply.
import type { Route, State } from "../../../config/schema/config.js";
import { AUTO_STATES } from "../../../config/schema/derive.js";
import { keyOfCall, type Probe } from "../../../protocol/probe.js";
import type { RealScreen } from "../../../shared/screen.js";
import { NO_LOADING_SCREEN } from "../../../protocol/visit.js";
import { passwordHider } from "../../../report/passwords.js";
import { redactText } from "../../../report/redact.js";
import type { Decisions } from "../../../report/schema.js";
import { LIMITS } from "../../../shared/limits.js";
import { routeURL } from "../../../shared/urls.js";
import { makes } from "./comparison.js";
import { deriveMocks, focusOnSteps, interferenceFor, NO_LIST_SHOWN, trialFor } from "./derive.js";
import { longPollsIn, type Findings, type Investigator } from "./investigate.js";
import { withoutIds } from "./long-fields.js";
import { findDoubt, findOutage } from "./obstacles.js";
import { partialIds } from "./partial.js";
import type { Prober } from "../probing/prober.js";

export interface Resolver {
  prober: Prober;
  investigator: Investigator;
  baseURL: string;
}

export interface ResolvedRoute extends Required<Pick<Decisions, "skipped" | "requests">> {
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

/** A state with what was derived for it, or the reason to skip it. */
type Outcome = State | { id: string; reason: string };

/** One state for each data request, in the viewports that make it. */
function splitByRequest(
  route: Route,
  state: Required<Pick<State, "derived">> & State,
  { calls, results }: Findings,
  viewportIds: string[],
): Outcome[] {
  const data = calls.filter(({ role, isIdleWhen }) => role === "data" && !isIdleWhen?.includes("fail"));
  if (data.length < 2)
    return [{ id: state.id, reason: "The page has only one data request, which an error state fails." }];
  const ids = partialIds(state.id, data, new Set(route.states.map(({ id }) => id)));
  return data.map((call, index) => {
    const id = ids[index] ?? state.id;
    if (index >= LIMITS.partialStates)
      return { id, reason: `It is past the limit of ${LIMITS.partialStates} requests that fail alone.` };
    const viewports = viewportIds.filter(
      (_, viewport) => results[viewport]?.output && makes(results[viewport].output, call),
    );
    return {
      ...state,
      id,
      family: state.id,
      viewports,
      derived: { ...state.derived, mocks: interferenceFor(call, "fail", calls) },
    };
  });
}

const ONLY_IDS =
  "All the text that the page shows of its data is keys, or is used to look things up, so none of it can grow.";

async function longContentMocks(
  route: Route,
  state: State,
  { calls, results }: Findings,
  prober: Prober,
): Promise<ReturnType<typeof deriveMocks>> {
  const [widest] = results;
  const withNames = calls.map((call) => ({ ...call, textPaths: [...call.textPaths, ...call.namePaths] }));
  const all = deriveMocks("long-content", withNames, widest?.output?.serverReach);
  if (!widest || !Array.isArray(all)) return all;
  const visited = { ...route, longPolls: longPollsIn([widest]) };
  const sifted = await withoutIds(calls, widest, (marked) => prober.experiment(visited, state, 0, trialFor(marked)));
  const mocks = deriveMocks("long-content", sifted);
  return Array.isArray(mocks) ? mocks : { reason: ONLY_IDS };
}

async function resolveState(
  route: Route,
  state: State,
  { prober, investigator, baseURL }: Resolver,
): Promise<Outcome | Outcome[]> {
  if (!state.derive) return state;
  const found = await investigator.investigate(route, state);
  const findings = { ...found, calls: focusOnSteps(state.derive, found.calls) };
  const viewportIds = prober.viewportIdsOf(route, state);
  const { results, calls } = findings;
  const hide = passwordHider(results.flatMap(({ passwords = [] }) => passwords));
  const unreached = (why: string): State => ({ ...state, derived: { mocks: [], realScreens: {}, failure: hide(why) } });
  const outage = findOutage(findings);
  if (outage) return unreached(outage);

  // Nobody asked for this one state, so it has to be likely to show.
  const isUnseen = state.derive === "empty" && AUTO_STATES.includes(state) && hasOnlyUnseenLists(findings);
  const mocks = isUnseen
    ? { reason: NO_LIST_SHOWN }
    : state.derive === "long-content"
      ? await longContentMocks(route, state, findings, prober)
      : deriveMocks(state.derive, calls, results[0]?.output?.serverReach);
  if (!Array.isArray(mocks)) {
    const doubt = findDoubt(findings, routeURL(baseURL, state.endsAt ?? route.path), Boolean(route.isDiscovered));
    return doubt ? unreached(doubt) : { id: state.id, ...mocks };
  }
  const screens = results.map(({ output }, index) => [viewportIds[index], output && realScreenOf(output, findings)]);
  const realScreens = Object.fromEntries(screens) as Record<string, RealScreen>;
  const resolved = { ...state, derived: { mocks, realScreens, failure: undefined } };
  if (state.derive === "partial") return splitByRequest(route, resolved, findings, viewportIds);
  const waitsOnServer =
    state.derive === "loading" && calls.some(({ role, isOnServer }) => role === "data" && isOnServer);
  return waitsOnServer && (await prober.lacksLoadingScreen(route, resolved))
    ? { id: state.id, reason: NO_LOADING_SCREEN }
    : resolved;
}

export async function resolveRoute(route: Route, resolver: Resolver): Promise<ResolvedRoute> {
  const outcomes = (await Promise.all(route.states.map((state) => resolveState(route, state, resolver)))).flat();
  const findings = await Promise.all(
    route.states.filter(({ derive }) => derive).map((state) => resolver.investigator.investigate(route, state)),
  );
  // A call that is data in one of the states is listed as data.
  const calls = findings
    .flatMap((found) => found.calls)
    .toSorted((a, b) => Number(a.role === "data") - Number(b.role === "data"));
  const listed = [...new Map(calls.map((call) => [keyOfCall(call), call]))].toSorted(([a], [b]) => (a < b ? -1 : 1));
  const hide = passwordHider(findings.flatMap(({ results }) => results.flatMap(({ passwords = [] }) => passwords)));
  return {
    route: {
      ...route,
      longPolls: findings.flatMap(({ results }) => longPollsIn(results)),
      states: outcomes.flatMap((outcome) => ("reason" in outcome ? [] : outcome)),
    },
    skipped: outcomes.flatMap((outcome) =>
      "reason" in outcome ? { routeId: route.id, stateId: outcome.id, reason: redactText(hide(outcome.reason)) } : [],
    ),
    requests: listed.map(([, { method, url, operation, role, reason, isOnServer }]) => ({
      routeId: route.id,
      method,
      url: redactText(hide(url)),
      ...(operation && { operation: redactText(hide(operation)) }),
      treatedAs: role === "data" ? "data" : "real",
      reason: hide(isOnServer ? `on the server, ${reason}` : reason),
    })),
  };
}
