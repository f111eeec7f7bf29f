// Pure: makes a config have one wanted cell, and gives the filters that choose it.
import type * as v from "valibot";
import { BUILT_IN_MODE_IDS } from "../../../workers/modes/registry.js";
import { listModes } from "../../config/modes.js";
import type { Config, Route, State } from "../../config/schema/config.js";
import { DERIVATIONS } from "../../config/schema/derive.js";
import { routePathSchema } from "../../config/schema/fields.js";
import { stepsSchema } from "../../config/schema/steps.js";
import { PLAIN_MODE } from "../../report/cell-id.js";
import { assertKnownIds, type ScanFilters } from "../../report/filters.js";
import { StatecraftError } from "../../shared/errors.js";
import { isRiskyAddress } from "../../shared/safety/commands.js";
import { routeURL } from "../../shared/urls.js";
import { checkOption } from "./prepare.js";

export interface WantedCell {
  /** In a Storybook, the id of a component. */
  path: string;
  state?: string | undefined;
  viewport?: string | undefined;
  theme?: string | undefined;
  mode?: string | undefined;
  steps?: unknown[] | undefined;
  fullPage?: boolean | undefined;
}

const UNLISTED_ROUTE = "unlisted-path";
/** "partial" stands for several states. */
const ONE_STATE = DERIVATIONS.filter((derive) => derive !== "partial");

function routeAt({ routes, baseURL }: Config, path: string): Route {
  checkOption("path", routePathSchema, path);
  const listed = routes.find((route) => route.path === path);
  if (listed) return listed;
  if (isRiskyAddress(routeURL(baseURL, path)))
    throw new StatecraftError(
      "USAGE",
      `Opening ${path} may change something, or sign out.`,
      "If it does not, add it to the config's routes.",
    );
  return { id: UNLISTED_ROUTE, path, states: [] };
}

function stateIn({ states }: Route, id: string): State {
  assertKnownIds({ states: [id] }, { states: ["success", ...states.map((state) => state.id), ...ONE_STATE] });
  return states.find((state) => state.id === id) ?? { id, derive: ONE_STATE.find((derive) => derive === id) };
}

/** Whatever the config allows its own states, this one never writes. */
export function withOneCell(given: Config, wanted: WantedCell): { config: Config; filters: ScanFilters } {
  const { path, state: stateId = "success", mode = PLAIN_MODE, fullPage } = wanted;
  const [[widest] = [""]] = Object.entries(given.viewports).toSorted(([, a], [, b]) => b.width - a.width);
  const defined = listModes(given);
  assertKnownIds({ modes: [mode] }, { modes: [PLAIN_MODE, ...BUILT_IN_MODE_IDS, ...defined.map(({ id }) => id)] });
  const everywhere = { viewports: undefined, themes: undefined };
  const modes =
    mode === PLAIN_MODE
      ? []
      : [{ ...defined.find(({ id }) => id === mode), id: mode, ...everywhere, states: undefined }];
  const own = {
    writes: "block",
    sweep: false,
    retries: 0,
    modes,
    ...(fullPage !== undefined && { fullPage }),
  } as const;
  const steps = checkOption("steps", stepsSchema as v.GenericSchema<NonNullable<State["steps"]>>, wanted.steps) ?? [];
  const filters = {
    viewports: [wanted.viewport ?? widest],
    themes: [wanted.theme ?? given.themes[0]?.id ?? ""],
    modes: [mode],
  };
  const config = { ...given, explore: false, isolation: undefined };
  if (given.isStorybook) {
    const [routeId = "", story = stateId] = path.replace(/^\//, "").split("/");
    const { [`${routeId}/${story}`]: settings, [routeId]: shared } = given.stories ?? {};
    const stories = {
      ...given.stories,
      [`${routeId}/${story}`]: { ...settings, ...own, steps: [...(settings?.steps ?? shared?.steps ?? []), ...steps] },
    };
    return {
      config: { ...config, stories, modes: [...modes] },
      filters: { ...filters, routes: [routeId], states: [story] },
    };
  }
  const route = routeAt(given, path);
  const state = stateIn(route, stateId);
  // What the state waits for may be gone after more steps.
  const after = steps.length > 0 && {
    ready: undefined,
    steps: [...(state.steps ?? []), ...(state.ready ? [{ waitFor: state.ready }] : []), ...steps],
  };
  const states = [{ ...state, ...own, ...everywhere, ...after }];
  const routes = [
    ...given.routes.filter((other) => other !== route),
    { ...route, ...everywhere, explore: false, states },
  ];
  return { config: { ...config, routes }, filters: { ...filters, routes: [route.id], states: [state.id] } };
}
