// Folds the config, a route and a state into what all the cells of that state share.
import { lookup } from "mrmime";
import type { CellOptions } from "../contracts/cell-options.js";
import type { PlannedState } from "../contracts/cell.js";
import type { Route, State } from "../contracts/config.js";
import { resolveLevels } from "../contracts/checks.js";
import { describeMock, type CellMock, type Mock } from "../contracts/mocks.js";
import { withForwardSlashes } from "../contracts/paths.js";
import { routeURL } from "../contracts/urls.js";
import type { LoadedConfig } from "../project/load-config.js";
import { findDataFile, resolveUserPath } from "../project/user-files.js";

export interface PlanInput extends LoadedConfig {
  isStrict?: boolean | undefined;
}

function planMock({ json, ...mock }: Mock, isOwn: boolean, configFolder: string): CellMock {
  const file = mock.file && findDataFile(`The mock for ${describeMock(mock)}`, configFolder, mock.file);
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
    isRequired: isOwn && !mock.optional,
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
  return {
    routeId: route.id,
    routePath: route.path,
    stateId: state.id,
    url: routeURL(config.baseURL, route.path),
    scenario: state.setup
      ? { source: withForwardSlashes(state.setup), file: resolveUserPath(configFolder, state.setup) }
      : null,
    ready: state.ready,
    endsAt: state.endsAt && routeURL(config.baseURL, state.endsAt),
    followsNavigation: state.endsAt !== undefined,
    usesAuth: state.auth ?? route.auth ?? true,
    mocks: nearestFirst.flatMap((level) =>
      (level.mocks ?? []).map((mock) => planMock(mock, level === state, configFolder)),
    ),
    ignore: nearestFirst.flatMap((level) => level.ignore ?? []),
    mask: nearestFirst.flatMap((level) => level.mask ?? []),
    exempt: nearestFirst.flatMap((level) => level.exempt ?? []),
    checks: resolveLevels(
      nearestFirst.map((level) => level.checks),
      isStrict,
    ),
    status: state.status,
    freeze: { ...config.freeze, ...route.freeze, ...state.freeze },
    context: { ...config.context, ...route.context, ...state.context },
    fullPage: nearest("fullPage") ?? false,
    retries: nearest("retries") ?? 0,
  };
}
