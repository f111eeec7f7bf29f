import type { LoadedConfig } from "../../config/load-config.js";
import type { Route, State, Story } from "../../config/schema/config.js";
import { columnsOf } from "../../config/schema/references.js";
import type { Theme } from "../../config/schema/themes.js";
import type { PlannedState } from "../../protocol/cell.js";
import { plainVisit, type Visit } from "../../protocol/visit.js";
import { planState, type PlanInput } from "./resolve-state.js";

/** In Storybook's own notation. */
function storyQuery({ id }: Story, { globals = {} }: Theme): string {
  const pairs = Object.entries(globals).map(
    ([name, value]) =>
      `${name}:${typeof value === "boolean" ? `!${value}` : String(value).replace(/^#(.*)/, "!hex($1)")}`,
  );
  const query = new URLSearchParams({ id, viewMode: "story", ...(pairs.length > 0 && { globals: pairs.join(";") }) });
  return `?${query.toString()}`;
}

/** A state in each of its viewports and themes, in matrix order. */
export function visitsOf(project: PlanInput, route: Route, state: State): (PlannedState & Visit)[] {
  const planned = planState(project, route, state);
  const { viewports, themes } = columnsOf(project.config, route, state);
  return Object.entries(viewports).flatMap(([viewportId, viewport]) =>
    themes.map((themeSetup) => {
      const isDark = (themeSetup.colorScheme ?? themeSetup.id) === "dark";
      const url = planned.story ? planned.url + storyQuery(planned.story, themeSetup) : planned.url;
      return { ...planned, url, viewportId, viewport, theme: themeSetup.id, themeSetup, isDark };
    }),
  );
}

/** In the widest viewport, where a login form is least likely to hide behind a menu. */
export function loginVisit(project: LoadedConfig, setup: string): Visit {
  const state = { id: "login", setup, auth: false };
  const visits = visitsOf(project, { id: "auth", path: "/", states: [state] }, state);
  const widest = visits.reduce((a, b) => (b.viewport.width > a.viewport.width ? b : a));
  // Seeded ids would repeat between the login and the cells, and a frozen clock would misjudge a fresh token.
  return {
    ...plainVisit(widest),
    scenario: widest.scenario,
    themeSetup: { id: "light" },
    freeze: {},
    allowsWrites: true,
  };
}
