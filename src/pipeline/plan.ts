import path from "node:path";
import type { Cell } from "../contracts/cell.js";
import { countCells, type Config, type Route, type State } from "../contracts/config.js";
import { StatecraftError } from "../contracts/errors.js";
import { withForwardSlashes } from "../contracts/paths.js";
import { suggestion } from "../contracts/problems.js";
import { routeURL } from "../contracts/urls.js";
import type { LoadedConfig } from "../project/load-config.js";
import type { ScanFilters } from "./options.js";

export interface Plan {
  /** The number of cells before and after the filters. */
  configured: number;
  total: number;
  cells(): Generator<Cell>;
}

function assertKnown(kind: string, wanted: string[] | undefined, ids: string[]): void {
  const known = [...new Set(ids)];
  const unknown = wanted?.find((id) => !known.includes(id));
  if (unknown === undefined) return;
  const message = `There is no ${kind} "${unknown}".${suggestion(unknown, known)}`;
  throw new StatecraftError("UNKNOWN_FILTER", message, `The known ${kind}s are: ${known.join(", ")}.`);
}

function allows(wanted: string[] | undefined, id: string): boolean {
  return !wanted?.length || wanted.includes(id);
}

function applyFilters(config: Config, filters: ScanFilters): Config {
  assertKnown(
    "route",
    filters.routes,
    config.routes.map((route) => route.id),
  );
  assertKnown(
    "state",
    filters.states,
    config.routes.flatMap((route) => route.states.map((state) => state.id)),
  );
  assertKnown("viewport", filters.viewports, Object.keys(config.viewports));
  assertKnown("theme", filters.themes, config.themes);
  return {
    ...config,
    routes: config.routes
      .filter((route) => allows(filters.routes, route.id))
      .map((route) => ({ ...route, states: route.states.filter((state) => allows(filters.states, state.id)) })),
    viewports: Object.fromEntries(Object.entries(config.viewports).filter(([id]) => allows(filters.viewports, id))),
    themes: config.themes.filter((theme) => allows(filters.themes, theme)),
  };
}

type Row = Omit<Cell, "index" | "viewportId" | "viewport" | "theme" | "screenshotFile">;

/** What all the cells of one state share. */
function planRow({ config, configFolder }: LoadedConfig, route: Route, state: State): Row {
  const source = state.setup && withForwardSlashes(state.setup);
  return {
    routeId: route.id,
    routePath: route.path,
    stateId: state.id,
    url: routeURL(config.baseURL, route.path),
    scenario: source ? { source, file: path.resolve(configFolder, source) } : null,
    ready: state.ready,
  };
}

function* cellsOf(project: LoadedConfig): Generator<Cell> {
  const { routes, viewports, themes } = project.config;
  let index = 0;
  for (const route of routes) {
    for (const state of route.states) {
      const row = planRow(project, route, state);
      for (const [viewportId, viewport] of Object.entries(viewports)) {
        for (const theme of themes) {
          const screenshotFile = `${route.id}/${state.id}/${viewportId}-${theme}.png`;
          yield { ...row, index: index++, viewportId, viewport, theme, screenshotFile };
        }
      }
    }
  }
}

export function plan(project: LoadedConfig, filters: ScanFilters = {}): Plan {
  const config = applyFilters(project.config, filters);
  const total = countCells(config);
  if (total === 0) {
    const hint = "Run `statecraft scan --list` to see which states each route has.";
    throw new StatecraftError("NO_CELLS", "None of the chosen routes has any of the chosen states.", hint);
  }
  return { configured: countCells(project.config), total, cells: () => cellsOf({ ...project, config }) };
}
