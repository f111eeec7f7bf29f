// Pure: in which modes, viewports and themes a state has cells.
import { builtInMode } from "../../workers/modes/registry.js";
import type { BrowserName } from "../shared/browsers.js";
import type { Mode } from "./schema/modes.js";

export interface HasModes {
  modes?: Mode[] | undefined;
}

/** The lists add up, and a nearer entry adds its keys to a farther one with the same id. The farthest comes first. */
export function mergeModes(levels: HasModes[]): Mode[] {
  const merged = new Map<string, Mode>();
  for (const mode of levels.flatMap(({ modes = [] }) => modes))
    merged.set(mode.id, { ...merged.get(mode.id), ...mode });
  return [...merged.values()];
}

export function listModes(config: HasModes & { routes: (HasModes & { states: HasModes[] })[] }): Mode[] {
  return [config, ...config.routes.flatMap((route) => [route, ...route.states])].flatMap(({ modes = [] }) => modes);
}

/** It tells the app something, so that the app may ask for other data and say other things. Any other only draws the same page anew. */
export function changesApp({
  locale,
  timezoneId,
  cookies,
  localStorage,
  headers,
  query,
  globals,
  context,
}: Mode): boolean {
  return [locale, timezoneId, cookies, localStorage, headers, query, globals, context].some(Boolean);
}

export function browserOf(mode: Mode): BrowserName {
  return mode.browser ?? builtInMode(mode.id)?.browser ?? "chromium";
}
