import * as v from "valibot";
import type { RealScreen } from "../../shared/screen.js";
import { StatecraftError } from "../../shared/errors.js";
import { isRecord } from "../../shared/is-record.js";
import { LIMITS } from "../../shared/limits.js";
import { closedObject, listProblems, pathTo } from "../../shared/schema-problems.js";
import { countCells } from "../matrix.js";
import { authSchema } from "./auth.js";
import { findBadModes } from "./bad-modes.js";
import { cellOptionEntries } from "./cell-options.js";
import { AUTO_STATES, dataSchema, DERIVATIONS } from "./derive.js";
import { baseURLSchema, idSchema, idsSchema, listWithIds, routePathSchema, textSchema, wholeNumber } from "./fields.js";
import type { DerivedMock } from "./mocks.js";
import { modesSchema } from "./modes.js";
import { findBadReferences } from "./references.js";
import { withoutSecrets } from "./secrets.js";
import { refuseClashes, settingEntries } from "./settings.js";
import { stepsSchema } from "./steps.js";

function belongOn(where: string, keys: string[]): Record<string, string> {
  return Object.fromEntries(keys.map((key) => [key, where]));
}

const STATE_KEYS = belongOn("a state, in the route's states", [
  "derive",
  "setup",
  "ready",
  "endsAt",
  "status",
  "steps",
  "localStorage",
]);
const ROUTE_KEYS = belongOn("the route", ["path", "states", "data", "explore"]);
const CONFIG_KEYS = belongOn("the config", [
  "baseURL",
  "timeouts",
  "failOn",
  "webServer",
  "roles",
  "isolation",
  "replay",
  "recording",
]);

const placeEntries = {
  auth: v.optional(v.union([v.boolean(), v.string()])),
  viewports: v.optional(idsSchema),
  themes: v.optional(idsSchema),
  modes: v.optional(modesSchema),
};

const stateSchema = closedObject(
  {
    id: idSchema,
    derive: v.optional(v.picklist(DERIVATIONS)),
    setup: v.optional(textSchema),
    ready: v.optional(textSchema),
    endsAt: v.optional(routePathSchema),
    status: v.optional(wholeNumber(100, 599)),
    steps: v.optional(stepsSchema),
    localStorage: v.optional(v.record(v.string(), v.string())),
    ...placeEntries,
    ...cellOptionEntries,
  },
  { ...ROUTE_KEYS, ...CONFIG_KEYS },
);

const autoStatesSchema = v.pipe(
  v.literal("auto"),
  v.transform((): v.InferOutput<typeof stateSchema>[] => AUTO_STATES),
);
const statesSchema = v.lazy((input) => (typeof input === "string" ? autoStatesSchema : listWithIds(stateSchema)));

const routeSchema = closedObject(
  {
    id: idSchema,
    path: routePathSchema,
    states: v.optional(statesSchema, [{ id: "success" }]),
    data: v.optional(dataSchema),
    explore: v.optional(v.boolean()),
    ...placeEntries,
    ...cellOptionEntries,
  },
  { ...STATE_KEYS, ...CONFIG_KEYS },
);

export const configSchema = v.pipe(
  closedObject(
    {
      baseURL: baseURLSchema,
      routes: listWithIds(routeSchema),
      roles: v.optional(v.record(idSchema, authSchema)),
      explore: v.optional(v.boolean()),
      data: v.optional(dataSchema),
      ...settingEntries,
    },
    { ...STATE_KEYS, ...belongOn("a route", ["path", "states"]), stories: "a config that has the key storybook" },
  ),
  v.rawCheck(refuseClashes),
  v.rawCheck(({ dataset, addIssue }) => {
    if (!dataset.typed) return;
    for (const { path, message } of findBadReferences(dataset.value)) addIssue({ message, path: pathTo(...path) });
    for (const { path, message } of findBadModes(dataset.value)) addIssue({ message, path: pathTo(...path) });
  }),
);

const { steps, ready, viewports, themes, modes } = stateSchema.entries;
const storySchema = closedObject({ steps, ready, viewports, themes, modes, ...cellOptionEntries });

export const storybookConfigSchema = v.pipe(
  closedObject(
    { storybook: baseURLSchema, stories: v.optional(v.record(v.string(), storySchema)), ...settingEntries },
    belongOn("an app's config, and this one is a Storybook's. Keep one file for each", [
      "baseURL",
      "routes",
      "roles",
      "explore",
      "data",
    ]),
  ),
  v.rawCheck(refuseClashes),
  v.rawCheck(({ dataset, addIssue }) => {
    if (!dataset.typed) return;
    const stories = Object.entries(dataset.value.stories ?? {});
    const routes = stories.map(([, story]) => ({ ...story, states: [] }));
    const config = { ...dataset.value, routes };
    for (const { path, message } of [...findBadReferences(config), ...findBadModes(config)]) {
      const [first, index, ...rest] = path;
      const place = first === "routes" ? ["stories", stories[Number(index)]?.[0] ?? "", ...rest] : path;
      addIssue({ message, path: pathTo(...place) });
    }
  }),
  v.transform(({ storybook, ...settings }): Config => ({
    ...settings,
    baseURL: storybook,
    routes: [],
    isStorybook: true,
  })),
);

/** A story, as Storybook's index has it. */
export interface Story {
  id: string;
  /** Relative to the folder in which Storybook ran. */
  file: string;
}

export interface State extends v.InferOutput<typeof stateSchema> {
  /** What probing made of `derive`. */
  derived?: { mocks: DerivedMock[]; realScreens: Record<string, RealScreen>; failure: string | undefined };
  /** The same for each mode that changes the app, or null if the state does not apply there. */
  derivedIn?: Record<string, State["derived"] | null>;
  /** Exploring has found it. */
  isExplored?: boolean;
  /** The id of the `derive: "partial"` that it is one of. */
  family?: string;
  story?: Story;
}

export interface Route extends v.InferOutput<typeof routeSchema> {
  states: State[];
  /** Set where a filter may have left some out. */
  allStates?: State[];
  isDiscovered?: boolean;
  longPolls?: string[];
}

/** A valid config with its defaults filled in. */
export interface Config extends v.InferOutput<typeof configSchema> {
  routes: Route[];
  /** `baseURL` is a Storybook's folder, and the routes come from its index. */
  isStorybook?: boolean;
  stories?: Record<string, v.InferOutput<typeof storySchema>> | undefined;
}

export function isExplored(config: Config, route: Route): boolean {
  return route.explore ?? config.explore ?? false;
}

/** Whether a scan may find a state with this id for the route, although the config does not list it. */
export function mayGainState(config: Config, route: Route, stateId: string): boolean {
  return (
    isExplored(config, route) ||
    route.states.some(({ id, derive, family }) => derive === "partial" && !family && stateId.startsWith(`${id}-`))
  );
}

export function parseConfig(input: unknown, source: string): Config {
  const result = v.safeParse(
    isRecord(input) && input.storybook !== undefined ? storybookConfigSchema : configSchema,
    input,
  );
  if (!result.success) {
    const count = result.issues.length === 1 ? "1 problem" : `${result.issues.length} problems`;
    const message = `${source} has ${count}:\n${listProblems(withoutSecrets(result.issues), "the default export")}`;
    throw new StatecraftError("CONFIG_INVALID", message, "Correct the config and run the command again.");
  }
  const cells = countCells(result.output);
  if (cells > LIMITS.cells) {
    const message = `${source} describes ${cells} cells, and the limit is ${LIMITS.cells}.`;
    throw new StatecraftError("CONFIG_INVALID", message, "Split it into several configs.");
  }
  return result.output;
}
