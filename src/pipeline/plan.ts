import { toVisit, type Cell, type PlannedState } from "../contracts/cell.js";
import { countCells, type Config, type Route } from "../contracts/config.js";
import { StatecraftError } from "../contracts/errors.js";

import { suggestion } from "../contracts/problems.js";

import type { Decisions } from "../contracts/report.js";
import type { LoadedConfig } from "../project/load-config.js";
import type { ScanFilters } from "./options.js";
import { planState, type PlanInput } from "./plan-state.js";

export interface Plan {
  /** The number of cells before and after the filters. */
  configured: number;
  total: number;
  cells(): Generator<Cell>;
  usesAuth: boolean;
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

function applyFilters(config: Config, filters: ScanFilters, skipped: { stateId: string }[]): Config {
  assertKnown(
    "route",
    filters.routes,
    config.routes.map((route) => route.id),
  );
  assertKnown("state", filters.states, [
    ...config.routes.flatMap((route) => route.states.map((state) => state.id)),
    ...skipped.map(({ stateId }) => stateId),
  ]);
  assertKnown("viewport", filters.viewports, Object.keys(config.viewports));
  assertKnown(
    "theme",
    filters.themes,
    config.themes.map((theme) => theme.id),
  );
  return {
    ...config,
    routes: config.routes
      .filter((route) => allows(filters.routes, route.id))
      .map((route) => ({ ...route, states: route.states.filter((state) => allows(filters.states, state.id)) })),
    viewports: Object.fromEntries(Object.entries(config.viewports).filter(([id]) => allows(filters.viewports, id))),
    themes: config.themes.filter((theme) => allows(filters.themes, theme.id)),
  };
}

function* cellsOf(states: PlannedState[], { viewports, themes }: Config): Generator<Cell> {
  let index = 0;
  for (const state of states) {
    for (const [viewportId, viewport] of Object.entries(viewports)) {
      for (const themeSetup of themes) {
        const theme = themeSetup.id;
        const isDark = (themeSetup.colorScheme ?? theme) === "dark";
        const screenshotFile = `${state.routeId}/${state.stateId}/${viewportId}-${theme}.png`;
        yield {
          ...state,
          index: index++,
          purpose: "capture",
          viewportId,
          viewport,
          theme,
          themeSetup,
          isDark,
          screenshotFile,
        };
      }
    }
  }
}

/** In the widest viewport, where a login form is least likely to hide behind a menu. */
export function planLogin(project: LoadedConfig): Cell | undefined {
  const setup = project.config.auth?.setup;
  if (!setup) return undefined;
  const state = { id: "login", setup };
  const planned = planState(project, { id: "auth", path: "/", states: [state] }, state);
  const [widest] = [...cellsOf([planned], project.config)].toSorted((a, b) => b.viewport.width - a.viewport.width);
  // Seeded ids would repeat between the login and the cells, and a frozen clock would misjudge a fresh token.
  return widest && { ...toVisit(widest, "login"), scenario: planned.scenario, themeSetup: { id: "light" }, freeze: {} };
}

/** A visit that reads a route's links and requests, as its first state that is not forced would see them. */
export function planProbe(project: LoadedConfig, route: Route, viewportId: string, readsSitemap: boolean): Cell {
  const cells = [...cellsOf([planState(project, route, { id: "probe" })], project.config)];
  const cell = cells.find((candidate) => candidate.viewportId === viewportId);
  if (!cell) throw new Error(`There is no viewport ${viewportId}.`);
  return { ...toVisit(cell, "probe"), readsSitemap, retries: 0 };
}

export function plan(project: PlanInput & { decisions?: Decisions }, filters: ScanFilters = {}): Plan {
  const config = applyFilters(project.config, filters, project.decisions?.skipped ?? []);
  const total = countCells(config);
  if (total === 0) {
    const skipped = project.decisions?.skipped?.find(
      ({ routeId, stateId }) => allows(filters.routes, routeId) && allows(filters.states, stateId),
    );
    const message = skipped
      ? `No chosen state applies. ${skipped.routeId}/${skipped.stateId}: ${skipped.reason}`
      : "None of the chosen routes has any of the chosen states.";
    throw new StatecraftError("NO_CELLS", message, "Run `statecraft scan --list` to see which states each route has.");
  }
  const states = config.routes.flatMap((route) => route.states.map((state) => planState(project, route, state)));

  return {
    configured: countCells(project.config),
    total,
    cells: () => cellsOf(states, config),
    usesAuth: states.some((state) => state.usesAuth),
  };
}
