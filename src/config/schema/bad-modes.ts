// What the schema of one mode cannot see: a name that nothing defines, and ids that the config does not have.
import { BUILT_IN_MODE_IDS, builtInMode } from "../../../workers/modes/registry.js";
import { suggestion } from "../../shared/schema-problems.js";
import { changesApp, mergeModes, type HasModes } from "../modes.js";
import type { Mode } from "./modes.js";

type Problem = { path: (string | number)[]; message: string };

interface Modal extends HasModes {
  viewports: Record<string, unknown>;
  themes: { id: string }[];
  explore?: boolean | undefined;
  routes: (HasModes & { explore?: boolean | undefined; states: (HasModes & { id: string; derive?: unknown })[] })[];
}

function describeUnknown({ id }: Mode): string {
  const own = `A mode of your own says what it changes, such as { id: "${id}", locale: "de-DE" }.`;
  return `"${id}" changes nothing, and is not built in (${BUILT_IN_MODE_IDS.join(", ")}).${suggestion(id, BUILT_IN_MODE_IDS)} ${own}`;
}

/** Nothing where a scan may find more states, as it does in a Storybook. */
function stateIdsOf({ explore, routes }: Modal): string[] | undefined {
  const states = routes.flatMap((route) => route.states);
  const mayGrow =
    explore ?? (routes.some((route) => route.explore) || states.some(({ derive }) => derive === "partial"));
  return mayGrow || states.length === 0 ? undefined : [...new Set(states.map(({ id }) => id))];
}

/** `levels` lead from the config down to the one whose modes are judged. */
function* judge(
  known: Record<string, string[] | undefined>,
  place: Problem["path"],
  levels: HasModes[],
): Generator<Problem> {
  const merged = mergeModes(levels);
  for (const [index, mode] of (levels.at(-1)?.modes ?? []).entries()) {
    const whole = merged.find(({ id }) => id === mode.id) ?? mode;
    if (!builtInMode(mode.id) && !whole.browser && !changesApp(whole))
      yield { path: [...place, "modes", index], message: describeUnknown(mode) };
    const { browser = mode.browser } = builtInMode(mode.id) ?? {};
    if (mode.browser && mode.browser !== browser)
      yield {
        path: [...place, "modes", index, "browser"],
        message: `"${mode.id}" names its browser. Give this mode another id.`,
      };
    for (const [key, ids] of Object.entries(known)) {
      const unknown = ids && mode[key as "viewports" | "themes" | "states"]?.find((id) => !ids.includes(id));
      if (!unknown) continue;
      const message = `expected one of the config's ${key} (${ids.join(", ")}), found "${unknown}".${suggestion(unknown, ids)}`;
      yield { path: [...place, "modes", index, key], message };
    }
  }
}

export function* findBadModes(config: Modal): Generator<Problem> {
  const known = {
    viewports: Object.keys(config.viewports),
    themes: config.themes.map(({ id }) => id),
    states: stateIdsOf(config),
  };
  yield* judge(known, [], [config]);
  for (const [index, route] of config.routes.entries()) {
    yield* judge(known, ["routes", index], [config, route]);
    for (const [place, state] of route.states.entries())
      yield* judge(known, ["routes", index, "states", place], [config, route, state]);
  }
}
