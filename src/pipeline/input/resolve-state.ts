// Folds the config, a route and a state into what all the cells of that state share.
import { lookup } from "mrmime";
import type { LoadedConfig } from "../../config/load-config.js";
import { findMockFile } from "../../config/mock-files.js";
import type { CellOptions } from "../../config/schema/cell-options.js";
import { OFF_FOR_STORIES, offInDerived, resolveLevels } from "../../config/schema/checks.js";
import type { Route, State } from "../../config/schema/config.js";
import { describeMock, forcesState, isFailure, type CellMock, type DerivedMock } from "../../config/schema/mocks.js";
import { columnsOf } from "../../config/schema/references.js";
import type { PlannedState } from "../../protocol/cell.js";
import { routeURL } from "../../shared/urls.js";
import { resolveUserPath, withForwardSlashes } from "../../shared/user-paths.js";

/** An app may tell of a failure on a page of its own. */
const MAY_LEAD_ELSEWHERE = ["unauthorized", "error", "offline", "partial"];

export interface PlanInput extends LoadedConfig {
  isStrict?: boolean | undefined;
}

export function planMock({ json, ...mock }: DerivedMock, proof: CellMock["proof"], configFolder: string): CellMock {
  const file = mock.file && findMockFile(`The mock for ${describeMock(mock)}`, configFolder, mock.file);
  const type = json === undefined ? (lookup(file ?? "") ?? "text/plain") : "application/json";
  const headers = Object.entries(mock.headers ?? {}).map(([name, value]): [string, string] => [
    name.toLowerCase(),
    value,
  ]);
  return {
    ...mock,
    file,
    body: json === undefined ? mock.body : JSON.stringify(json),
    headers: {
      "content-type": type.startsWith("text/") ? `${type}; charset=utf-8` : type,
      ...Object.fromEntries(headers),
    },
    proof: mock.optional || !forcesState(mock) ? "none" : proof,
    isDerived: proof === "any",
    ...(proof === "each" && { isStates: true }),
    ...(json !== undefined && { isJson: true }),
  };
}

export function authOf(route: Route, state: State): boolean | string {
  return state.auth ?? route.auth ?? true;
}

function siblingsOf(
  { states, allStates = states }: Route,
  failing: CellMock[],
  plan: (mocks: DerivedMock[] | undefined) => CellMock[],
): PlannedState["siblings"] {
  if (failing.length === 0) return undefined;
  const isForFailed = (mock: CellMock): boolean =>
    failing.some((failed) => describeMock(failed) === describeMock(mock));
  const own = allStates.map(({ mocks }) => plan(mocks).filter(isForFailed));
  return {
    answers: own.flat().filter((mock) => !isFailure(mock) && !mock.pending),
    asksServer: own.some((mocks) => mocks.length === 0),
  };
}

export function planState(
  { config, configFolder, isStrict = false }: PlanInput,
  route: Route,
  state: State,
): PlannedState {
  const nearestFirst: CellOptions[] = [state, route, config];
  const nearest = <K extends keyof CellOptions>(key: K): CellOptions[K] =>
    nearestFirst.find((level) => level[key] !== undefined)?.[key];
  const planMocks = (mocks: DerivedMock[] | undefined, proof: CellMock["proof"]): CellMock[] =>
    (mocks ?? []).map((mock) => planMock(mock, proof, configFolder));
  const ownChecks = offInDerived(state.derive);
  const { story } = state;
  const siblings = siblingsOf(route, planMocks(state.mocks, "each").filter(isFailure), (mocks) =>
    planMocks(mocks, "none"),
  );
  return {
    routeId: route.id,
    routePath: route.path,
    stateId: state.id,
    url: routeURL(config.baseURL, route.path),
    scenario: state.setup
      ? { source: withForwardSlashes(state.setup), file: resolveUserPath(configFolder, state.setup) }
      : null,
    ...(story && { story }),
    ready: state.ready,
    endsAt: state.endsAt && routeURL(config.baseURL, state.endsAt),
    followsNavigation:
      state.endsAt !== undefined || MAY_LEAD_ELSEWHERE.includes(state.derive ?? "") || Boolean(route.isDiscovered),
    data: {
      include: [route, config].flatMap((level) => level.data?.include ?? []),
      exclude: [route, config].flatMap((level) => level.data?.exclude ?? []),
    },
    longPolls: route.longPolls ?? [],
    derive: state.derive,
    realScreens: state.derived?.realScreens ?? {},
    sweepsBetween: nearest("sweep") ? Object.values(columnsOf(config, route, state).viewports) : undefined,
    probeFailure: state.derived?.failure,
    ...(siblings && { siblings }),
    auth: authOf(route, state),
    steps: state.steps ?? [],
    allowsWrites: nearest("writes") === "allow",
    localStorage: state.localStorage ?? {},
    mocks: [
      ...planMocks(state.mocks, "each"),
      ...planMocks(state.derived?.mocks, "any"),
      ...planMocks(route.mocks, "none"),
      ...planMocks(config.mocks, "none"),
    ],
    ignore: nearestFirst.flatMap((level) => level.ignore ?? []),
    mask: nearestFirst.flatMap((level) => level.mask ?? []),
    hide: nearestFirst.flatMap((level) => level.hide ?? []),
    css: nearestFirst.flatMap((level) => level.css ?? []).toReversed(),
    exempt: nearestFirst.flatMap((level) => level.exempt ?? []),
    checks: resolveLevels([state.checks, ownChecks, route.checks, config.checks, story && OFF_FOR_STORIES], isStrict),
    status: state.status,
    freeze: { ...config.freeze, ...route.freeze, ...state.freeze },
    context: { ...config.context, ...route.context, ...state.context },
    visual: { ...config.visual, ...route.visual, ...state.visual },
    fullPage: nearest("fullPage") ?? story !== undefined,
    retries: nearest("retries") ?? 0,
  };
}
