import { rowsOf } from "../../config/matrix.js";
import type { Login } from "../../config/schema/auth.js";
import type { Route, State, Story } from "../../config/schema/config.js";
import type { Mode } from "../../config/schema/modes.js";
import { columnsOf } from "../../config/schema/references.js";
import type { Theme } from "../../config/schema/themes.js";
import type { PlannedState } from "../../protocol/cell.js";
import type { Credentials, LoginVisit } from "../../protocol/login.js";
import { plainVisit, type Visit } from "../../protocol/visit.js";
import { StatecraftError } from "../../shared/errors.js";
import { isRiskyAddress } from "../../shared/safety/commands.js";
import { routeURL } from "../../shared/urls.js";
import { inMode, themeIn } from "./in-mode.js";
import type { Project } from "./prepare.js";
import { authOf, planState, type PlanInput } from "./resolve-state.js";

const MAX_PAGES = 4;

/** In Storybook's own notation. */
function storyQuery({ id }: Story, { globals = {} }: Theme): string {
  const pairs = Object.entries(globals).map(
    ([name, value]) =>
      `${name}:${typeof value === "boolean" ? `!${value}` : String(value).replace(/^#(.*)/, "!hex($1)")}`,
  );
  const query = new URLSearchParams({ id, viewMode: "story", ...(pairs.length > 0 && { globals: pairs.join(";") }) });
  return `?${query.toString()}`;
}

/** A state in each of its viewports and themes, in matrix order. A mode's own choice of those is not applied. */
export function visitsOf(project: PlanInput, route: Route, state: State, mode?: Mode): (PlannedState & Visit)[] {
  const derived = (mode && state.derivedIn?.[mode.id]) ?? state.derived;
  const planned = planState(project, route, derived ? { ...state, derived } : state);
  const urlIn = (theme: Theme): string => planned.url + (planned.story ? storyQuery(planned.story, theme) : "");
  const { viewports, themes } = columnsOf(project.config, route, state);
  return Object.entries(viewports).flatMap(([viewportId, viewport]) =>
    themes.map((themeSetup) => {
      const isDark = (themeSetup.colorScheme ?? themeSetup.id) === "dark";
      const plain = {
        ...planned,
        ...(planned.story && (state.viewports ?? route.viewports) && { isPinned: true }),
        url: urlIn(themeSetup),
        viewportId,
        viewport,
        theme: themeSetup.id,
        themeSetup,
        isDark,
      };
      return mode ? inMode(plain, mode, urlIn(themeIn(themeSetup, mode))) : plain;
    }),
  );
}

/** Its plain cells, and then those of each mode. */
export function cellVisitsOf(project: PlanInput, route: Route, state: State): (PlannedState & Visit)[] {
  return rowsOf(project.config, route, state).flatMap(({ mode, viewports, themes }) =>
    visitsOf(project, route, state, mode).filter(
      ({ viewportId, theme }) => viewportId in viewports && themes.some(({ id }) => id === theme),
    ),
  );
}

/** The first pages that are to be seen with this login. */
function pathsOf({ config, start }: Project, auth: Visit["auth"]): string[] {
  const routes = start
    ? []
    : config.routes.filter((route) => route.states.some((state) => authOf(route, state) === auth));
  const paths = [start?.path ?? [], routes.slice(0, MAX_PAGES).map(({ path }) => path), "/"].flat();
  return [...new Set(paths)].filter((path, index) => index === 0 || !isRiskyAddress(routeURL(config.baseURL, path)));
}

function credentialsOf({ username, password }: Login, auth: Visit["auth"]): Credentials {
  if (password) return { username, password };
  const key = typeof auth === "string" ? `roles.${auth}.password` : "auth.password";
  const hint = `Set STATECRAFT_PASSWORD, or the variable that ${key} reads.`;
  throw new StatecraftError("AUTH_FAILED", "The login has no password.", hint);
}

/** In the widest viewport, where a login form is least likely to hide behind a menu. */
export function loginVisit(project: Project, auth: Visit["auth"], login: Login): LoginVisit {
  const { setup, storageState, path } = login;
  const paths = pathsOf(project, auth);
  const [first = "/", ...others] = new Set([path ?? (setup ? "/" : []), paths].flat());
  const state = { id: "login", setup, auth: false };
  const visits = visitsOf(project, { id: "auth", path: first, states: [state] }, state);
  const widest = visits.reduce((a, b) => (b.viewport.width > a.viewport.width ? b : a));
  // Seeded ids would repeat between the login and the cells, and a frozen clock would misjudge a fresh token.
  return {
    ...plainVisit(widest),
    scenario: widest.scenario,
    themeSetup: { id: "light" },
    freeze: {},
    allowsWrites: Boolean(setup),
    ...(!setup && !storageState && { credentials: credentialsOf(login, auth) }),
    otherURLs: others.map((other) => routeURL(project.config.baseURL, other)),
    isLoginPage: path !== undefined,
  };
}
