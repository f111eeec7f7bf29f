// Pure: the cells that a config describes.
import { changesApp, mergeModes, type HasModes } from "./modes.js";
import type { Mode } from "./schema/modes.js";
import { columnsOf, type Referrer } from "./schema/references.js";
import type { Theme } from "./schema/themes.js";
import type { Viewport } from "./schema/viewports.js";

interface Columns {
  viewports: Record<string, Viewport>;
  themes: Theme[];
}
type Route = HasModes & Referrer;
interface State extends HasModes, Referrer {
  id: string;
  family?: string;
  isExplored?: boolean;
  derivedIn?: Record<string, unknown>;
}

/** A state's cells in one mode, or its plain ones. */
export interface Row extends Columns {
  mode: Mode | undefined;
}

export function modesOf(config: HasModes, route: Route, state: State): Mode[] {
  return mergeModes([config, route, state]).filter((mode) => {
    const isChosen = mode.states?.some((id) => id === state.id || id === state.family) ?? true;
    // Exploring names controls by their words, which such a mode may change.
    return isChosen && !(changesApp(mode) && (state.isExplored ?? state.derivedIn?.[mode.id] === null));
  });
}

/** The plain one comes first. */
export function rowsOf(config: Columns & HasModes, route: Route, state: State): Row[] {
  return [undefined, ...modesOf(config, route, state)].map((mode) => ({
    mode,
    ...columnsOf(config, route, state, mode ?? {}),
  }));
}

export function countCells(
  config: Columns & HasModes & { routes: (Route & { states: State[] })[] },
  isCounted: (row: Row) => boolean = () => true,
): number {
  return config.routes
    .flatMap((route) => route.states.flatMap((state) => rowsOf(config, route, state)))
    .filter(isCounted)
    .reduce((sum, { viewports, themes }) => sum + Object.keys(viewports).length * themes.length, 0);
}
