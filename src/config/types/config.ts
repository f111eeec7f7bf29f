// The config as users write it. The comments here are the help that an editor shows.
import type { StatecraftBrowser, StatecraftTheme, StatecraftViewport } from "./browser.js";
import type { StatecraftCellOptions } from "./cell-options.js";
import type { StatecraftData } from "./mock.js";
import type { StatecraftModes } from "./mode.js";
import type { StatecraftStep } from "./step.js";
import type { StatecraftWebServer } from "./web-server.js";

export interface StatecraftState extends StatecraftCellOptions {
  /** Lowercase letters, digits and single hyphens, unique in its route. It names the state's pictures. */
  id: string;
  /** Forces this state by changing the page's data requests. "partial" gives one state for each, in which it alone fails. */
  derive?: "loading" | "empty" | "error" | "long-content" | "offline" | "unauthorized" | "partial" | undefined;
  /** What a user does to bring this state about. The page settles before the first, and after each. */
  steps?: readonly StatecraftStep[] | undefined;
  /** Entries to store for the app's origin before it starts. They win over the theme's and the login's. */
  localStorage?: Record<string, string> | undefined;
  /** A scenario module with Playwright hooks, relative to the config's folder. */
  setup?: string | undefined;
  /** A Playwright selector that must be visible before the picture is taken. Default: wait until the page settles. */
  ready?: string | undefined;
  /** The path on which this state ends, such as "/login". Navigations are followed. Default: the route's path. */
  endsAt?: string | undefined;
  /** The error status that this state's document is expected to have. Default: none, so 4xx and 5xx are findings. */
  status?: number | undefined;
  /** The id of a role, true for the config's `auth`, or false to visit signed out. Default: the route's. */
  auth?: boolean | string | undefined;
  /** The ids of the viewports in which it runs. Default: the route's. */
  viewports?: readonly string[] | undefined;
  /** The ids of the themes in which it runs. Default: the route's. */
  themes?: readonly string[] | undefined;
  /** More modes for this state, on top of the route's and the config's. */
  modes?: StatecraftModes | undefined;
}

export interface StatecraftRoute extends StatecraftCellOptions {
  /** Lowercase letters, digits and single hyphens, unique in the config. It names the route's folder of pictures. */
  id: string;
  /** Starts with "/", "#" or "?", and may hold a query or a hash route. */
  path: string;
  /** "auto" is success and the derived loading, empty, error and long-content. Default: `[{ id: "success" }]`. */
  states?: "auto" | readonly StatecraftState[] | undefined;
  /** Corrects which requests this route's derived states change. It adds to the config's. */
  data?: StatecraftData | undefined;
  /** The id of a role, true for the config's `auth`, or false to visit signed out. Default: true. */
  auth?: boolean | string | undefined;
  /** The ids of the viewports in which it runs. Default: all. */
  viewports?: readonly string[] | undefined;
  /** The ids of the themes in which it runs. Default: all. */
  themes?: readonly string[] | undefined;
  /** More modes for this route, on top of the config's. */
  modes?: StatecraftModes | undefined;
  /** Find more states by using the page. Default: the config's. */
  explore?: boolean | undefined;
}

/** Give a name and a password, or `setup`, or `storageState`. */
export interface StatecraftAuth {
  /** For the app's login form, which is found by its structure. Leave it out if the form asks only for a password. */
  username?: string | undefined;
  /** Take it from `process.env`. */
  password?: string | undefined;
  /** Where that form is, such as "/login". Default: where the app sends a signed-out visitor. */
  path?: string | undefined;
  /** A module whose default export signs in, relative to the config's folder. It runs again if the session ends. */
  setup?: string | undefined;
  /** A file that Playwright's `storageState()` wrote, relative to the config's folder. */
  storageState?: string | undefined;
}

export interface StatecraftFailOn {
  /** An uncaught error in the page. Default: true. */
  pageError?: boolean | undefined;
  /** A call of `console.error`, or a resource that the browser could not load. Default: false. */
  consoleError?: boolean | undefined;
  /** A request that got no answer. An error status is an answer. Default: false. */
  failedRequest?: boolean | undefined;
}

export interface StatecraftTimeouts {
  /** Until DOMContentLoaded. Default: 30000. */
  navigation?: number | undefined;
  /** From then until the page shows its state. Default: 10000. */
  readiness?: number | undefined;
  /** For all the steps of a cell together. Default: 60000. */
  cell?: number | undefined;
}

export interface StatecraftRecording {
  /** Fields whose values are made up in the recording, such as "email" or "user.phone". Secrets always are. */
  replace?: string[] | undefined;
  /** Fields that only sound secret, such as a currency's `token`. A value that serves as a credential is still replaced. */
  plain?: string[] | undefined;
  /** Addresses that the front end's own server answers, and that are never recorded. Default: found out. */
  live?: string[] | undefined;
  /** Addresses to record although they look like the front end's own, such as a script of the back end's. */
  keep?: string[] | undefined;
  /** "live" signs in for real in a replay too, for a front end's server that checks the session. Default: "recorded". */
  login?: "recorded" | "live" | undefined;
}

export interface StatecraftConfig extends StatecraftCellOptions {
  /** Where the app runs, such as "http://localhost:3000". A sub-path is kept. Credentials become HTTP authentication. */
  baseURL: string;
  /** The pages to scan. Each state of each is captured at every viewport in every theme. */
  routes: readonly StatecraftRoute[];
  /** By id. Default: mobile at 390×844 and desktop at 1440×1000. */
  viewports?: Record<string, StatecraftViewport> | undefined;
  /** Ids, or objects that say how the app stores its theme. Default: `["light", "dark"]`. */
  themes?: readonly (string | StatecraftTheme)[] | undefined;
  /** Each adds cells beside the plain ones: "firefox", "long-text", "large-text", "rtl", "forced-colors", or one of your own. */
  modes?: StatecraftModes | undefined;
  /** How to sign in. Default: with STATECRAFT_USERNAME and STATECRAFT_PASSWORD, or a saved session, or not at all. */
  auth?: StatecraftAuth | undefined;
  /** More logins, by id, for the `auth` of a route or a state. Each signs in only if it is used. */
  roles?: Record<string, StatecraftAuth> | undefined;
  /** Find more states by opening each page's dialogs, menus and tabs, and by submitting its forms empty. Default: false. */
  explore?: boolean | undefined;
  /** Corrects which requests derived states change. */
  data?: StatecraftData | undefined;
  /** How to start the app. Default: it must be running already. */
  webServer?: StatecraftWebServer | StatecraftWebServer[] | undefined;
  /** Answer data requests from what `statecraft record` stored, as `--replay` does. Default: false. */
  replay?: boolean | undefined;
  /** Corrects what `statecraft record` stores. */
  recording?: StatecraftRecording | undefined;
  /** Which of a page's errors fail its cell. Default: uncaught errors only. */
  failOn?: StatecraftFailOn | undefined;
  /** In milliseconds. */
  timeouts?: StatecraftTimeouts | undefined;
  /** Cells to capture at a time. Default: the cores available, at most 8. */
  workers?: number | undefined;
  /**
   * "state" is faster: a state is loaded once, and resized and recoloured for its other cells, wherever that is shown to
   * give the same picture. Default: "context", a new one and a load for each cell.
   */
  isolation?: "context" | "state" | undefined;
  /** Which browser to start, and how. */
  browser?: StatecraftBrowser | undefined;
}

/** The settings of one story, or of all the stories of a component. */
export type StatecraftStory = StatecraftCellOptions &
  Pick<StatecraftState, "steps" | "ready" | "viewports" | "themes" | "modes">;

export interface StatecraftStorybookConfig extends Omit<
  StatecraftConfig,
  "baseURL" | "routes" | "explore" | "data" | "roles"
> {
  /** Where a Storybook runs or is served, such as "http://localhost:6006". Its components are the routes. */
  storybook: string;
  /** By component ("card") or by story ("card/no-name"). Default: every story has the config's settings. */
  stories?: Record<string, StatecraftStory> | undefined;
}

type Maker<Config> = () => Config | Promise<Config>;
type AnyConfig = StatecraftConfig | StatecraftStorybookConfig;

/** Gives a config, or a function that makes one, its types. It is validated when a scan loads it. */
export function defineConfig(make: Maker<StatecraftStorybookConfig>): Maker<StatecraftStorybookConfig>;
export function defineConfig(config: StatecraftStorybookConfig): StatecraftStorybookConfig;
export function defineConfig(make: Maker<StatecraftConfig>): Maker<StatecraftConfig>;
export function defineConfig(config: StatecraftConfig): StatecraftConfig;
export function defineConfig(config: AnyConfig | Maker<AnyConfig>): AnyConfig | Maker<AnyConfig> {
  return config;
}
