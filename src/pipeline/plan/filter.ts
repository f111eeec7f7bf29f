import { countCells } from "../../config/matrix.js";
import { listModes } from "../../config/modes.js";
import { isExplored, mayGainState, type Config } from "../../config/schema/config.js";
import { PLAIN_MODE } from "../../report/cell-id.js";
import { allows, assertKnownIds, type ScanFilters } from "../../report/filters.js";
import type { Decisions } from "../../report/schema.js";
import { StatecraftError } from "../../shared/errors.js";
import type { Project } from "../input/prepare.js";
import { planState } from "../input/resolve-state.js";

/** The id of a `derive: "partial"` stands for all the states that came of it. */
export function withFamilies({ routes }: Config, filters: ScanFilters): ScanFilters {
  const all = routes.flatMap(({ states }) => states);
  const states = filters.states?.flatMap((wanted) => {
    const members = all.filter(({ id, family }) => wanted === id || wanted === family).map(({ id }) => id);
    return members.length > 0 ? members : wanted;
  });
  return { ...filters, states };
}

export function applyFilters(config: Config, filters: ScanFilters, skipped: NonNullable<Decisions["skipped"]>): Config {
  assertKnownIds(filters, {
    routes: config.routes.map((route) => route.id),
    states: [
      ...config.routes.flatMap((route) => route.states.map((state) => state.id)),
      ...skipped.map(({ stateId }) => stateId),
    ],
    viewports: Object.keys(config.viewports),
    themes: config.themes.map((theme) => theme.id),
    modes: [PLAIN_MODE, ...listModes(config).map(({ id }) => id)],
  });
  const filtered = {
    ...config,
    routes: config.routes
      .filter((route) => allows(filters.routes, route.id))
      .map((route) => ({
        ...route,
        allStates: route.states,
        states: route.states.filter((state) => allows(filters.states, state.id)),
      })),
    viewports: Object.fromEntries(Object.entries(config.viewports).filter(([id]) => allows(filters.viewports, id))),
    themes: config.themes.filter((theme) => allows(filters.themes, theme.id)),
  };
  if (countCells(filtered, ({ mode }) => allows(filters.modes, mode?.id ?? PLAIN_MODE)) > 0) return filtered;
  const first = skipped.find(
    ({ routeId, stateId }) => allows(filters.routes, routeId) && allows(filters.states, stateId),
  );
  const message = first
    ? `No chosen state applies. ${first.routeId}/${first.stateId}: ${first.reason}`
    : "None of the chosen routes has any of the chosen states in the chosen viewports, themes and modes.";
  throw new StatecraftError("NO_CELLS", message, "Run `statecraft scan --list` to see which states each route has.");
}

/** Refuses wrong filters and missing mock files before anything starts, and gives the most cells that there can be. */
export function checkAhead(project: Project, filters: ScanFilters = {}): number {
  if (project.start ?? project.config.isStorybook) return Infinity;
  const { routes } = project.config;
  const mayGain = (id: string): boolean => routes.some((route) => mayGainState(project.config, route, id));
  // Which states those are is known only once the pages have been seen.
  const config = applyFilters(project.config, filters.states?.some(mayGain) ? { ...filters, states: [] } : filters, []);
  for (const route of config.routes) for (const state of route.states) planState(project, route, state);
  const grows = config.routes.some(
    (route) => isExplored(config, route) || route.states.some(({ derive }) => derive === "partial"),
  );
  return grows ? Infinity : countCells(config);
}
