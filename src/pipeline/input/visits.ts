import type { LoadedConfig } from "../../config/load-config.js";
import type { Config } from "../../config/schema/config.js";
import { plainVisit, type Visit, type VisitSetup } from "../../protocol/visit.js";
import { planState } from "./resolve-state.js";

/** A state in each viewport and theme, in matrix order. */
export function visitsOf<Setup extends VisitSetup>(state: Setup, { viewports, themes }: Config): (Setup & Visit)[] {
  return Object.entries(viewports).flatMap(([viewportId, viewport]) =>
    themes.map((themeSetup) => {
      const isDark = (themeSetup.colorScheme ?? themeSetup.id) === "dark";
      return { ...state, viewportId, viewport, theme: themeSetup.id, themeSetup, isDark };
    }),
  );
}

/** In the widest viewport, where a login form is least likely to hide behind a menu. */
export function loginVisit(project: LoadedConfig): Visit | undefined {
  const setup = project.config.auth?.setup;
  if (!setup) return undefined;
  const state = { id: "login", setup };
  const planned = planState(project, { id: "auth", path: "/", states: [state] }, state);
  const [widest] = visitsOf(planned, project.config).toSorted((a, b) => b.viewport.width - a.viewport.width);
  // Seeded ids would repeat between the login and the cells, and a frozen clock would misjudge a fresh token.
  return widest && { ...plainVisit(widest), scenario: planned.scenario, themeSetup: { id: "light" }, freeze: {} };
}
