import path from "node:path";
import type { Baselines } from "../../baselines/store.js";
import type { LoadedConfig } from "../../config/load-config.js";
import { countCells, type Config, type Route } from "../../config/schema/config.js";
import { toVisit, type Cell, type PlannedState } from "../../protocol/cell.js";
import { artifactFile } from "../../report/artifacts.js";
import { cellName } from "../../report/cell-id.js";
import { allows, assertKnownIds, type ScanFilters } from "../../report/filters.js";
import type { StoredScan } from "../../report/records.js";
import type { Decisions } from "../../report/schema.js";
import type { Shard } from "../../report/shards.js";
import { StatecraftError } from "../../shared/errors.js";
import type { ProbeOptions } from "../discover/discover.js";
import { planState, type PlanInput } from "../input/resolve-state.js";
import { selectFailed, type Selection } from "./select.js";
import { selectShard } from "./shard.js";

export interface Plan extends Selection {
  /** The number of cells before the filters, and the number to capture. */
  configured: number;
  total: number;
  cells(): Generator<Cell>;
  usesAuth: boolean;
}

interface Plannable extends PlanInput {
  decisions?: Decisions;
  lastScan?: StoredScan;
  shard?: Shard;
  baselines?: Baselines;
}

function applyFilters(config: Config, filters: ScanFilters, skipped: NonNullable<Decisions["skipped"]>): Config {
  assertKnownIds(filters, {
    routes: config.routes.map((route) => route.id),
    states: [
      ...config.routes.flatMap((route) => route.states.map((state) => state.id)),
      ...skipped.map(({ stateId }) => stateId),
    ],
    viewports: Object.keys(config.viewports),
    themes: config.themes.map((theme) => theme.id),
  });
  const filtered = {
    ...config,
    routes: config.routes
      .filter((route) => allows(filters.routes, route.id))
      .map((route) => ({ ...route, states: route.states.filter((state) => allows(filters.states, state.id)) })),
    viewports: Object.fromEntries(Object.entries(config.viewports).filter(([id]) => allows(filters.viewports, id))),
    themes: config.themes.filter((theme) => allows(filters.themes, theme.id)),
  };
  if (countCells(filtered) > 0) return filtered;
  const first = skipped.find(
    ({ routeId, stateId }) => allows(filters.routes, routeId) && allows(filters.states, stateId),
  );
  const message = first
    ? `No chosen state applies. ${first.routeId}/${first.stateId}: ${first.reason}`
    : "None of the chosen routes has any of the chosen states.";
  throw new StatecraftError("NO_CELLS", message, "Run `statecraft scan --list` to see which states each route has.");
}

function* cellsOf(states: PlannedState[], { viewports, themes }: Config): Generator<Cell> {
  for (const state of states) {
    for (const [viewportId, viewport] of Object.entries(viewports)) {
      for (const themeSetup of themes) {
        const theme = themeSetup.id;
        const isDark = (themeSetup.colorScheme ?? theme) === "dark";
        yield { ...state, index: 0, purpose: "capture", viewportId, viewport, theme, themeSetup, isDark };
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
export function planProbe(
  project: LoadedConfig,
  route: Route,
  viewportId: string,
  { readsSitemap, loading }: ProbeOptions,
): Cell {
  const cells = [...cellsOf([planState(project, route, loading ?? { id: "probe" })], project.config)];
  const cell = cells.find((candidate) => candidate.viewportId === viewportId);
  if (!cell) throw new Error(`There is no viewport ${viewportId}.`);
  if (loading) return { ...toVisit(cell, "warm-up"), mocks: cell.mocks, checksLoading: true, retries: 0 };
  return { ...toVisit(cell, "probe"), readsSitemap, retries: 0 };
}

function baselineFor(cell: Cell, baselines: Baselines | undefined): Cell["baseline"] {
  if (!baselines || baselines.pictures.length + baselines.manifest.size === 0) return undefined;
  return { file: path.join(baselines.folder, artifactFile(cell)), madeOn: baselines.manifest.get(artifactFile(cell)) };
}

export function plan(project: Plannable, filters: ScanFilters = {}): Plan {
  const { lastScan, shard, baselines } = project;
  const filtered = applyFilters(project.config, filters, project.decisions?.skipped ?? []);
  const config = lastScan ? project.config : filtered;
  const states = config.routes.flatMap((route) => route.states.map((state) => planState(project, route, state)));
  function* matrix(): Generator<Cell> {
    for (const cell of cellsOf(states, config)) yield { ...cell, baseline: baselineFor(cell, baselines) };
  }
  let selection: Selection;
  if (lastScan) selection = selectFailed(matrix(), lastScan, filters);
  else if (shard) selection = selectShard(matrix(), shard, config);
  else selection = { names: Array.from(matrix(), cellName), carried: [] };
  const wanted = new Set(selection.names);
  for (const { execution } of selection.carried) wanted.delete(cellName(execution));
  return {
    ...selection,
    configured: countCells(project.config),
    total: wanted.size,
    usesAuth: states.some((state) => state.usesAuth),
    *cells() {
      let index = 0;
      for (const cell of matrix()) if (wanted.has(cellName(cell))) yield { ...cell, index: index++ };
    },
  };
}
