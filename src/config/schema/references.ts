// The ids by which one part of a config names another.
import { suggestion } from "../../shared/schema-problems.js";

export interface Referrer {
  viewports?: readonly string[] | undefined;
  themes?: readonly string[] | undefined;
  auth?: boolean | string | undefined;
}

interface Referring {
  viewports: Record<string, unknown>;
  themes: { id: string }[];
  roles?: Record<string, unknown> | undefined;
  routes: (Referrer & { states: Referrer[] })[];
}

/** The viewports and themes in which a state runs. */
export function columnsOf<Config extends Pick<Referring, "viewports" | "themes">>(
  config: Config,
  ...limits: Referrer[]
): Pick<Config, "viewports" | "themes"> {
  const isIn = (axis: "viewports" | "themes", id: string): boolean =>
    limits.every((limit) => limit[axis]?.includes(id) ?? true);
  return {
    viewports: Object.fromEntries(Object.entries(config.viewports).filter(([id]) => isIn("viewports", id))),
    themes: config.themes.filter(({ id }) => isIn("themes", id)),
  };
}

export function* findBadReferences(config: Referring): Generator<{ path: (string | number)[]; message: string }> {
  const known = {
    viewports: Object.keys(config.viewports),
    themes: config.themes.map(({ id }) => id),
    auth: Object.keys(config.roles ?? {}),
  };
  for (const [index, route] of config.routes.entries()) {
    for (const [place, level] of [route, ...route.states].entries()) {
      const path = ["routes", index, ...(place > 0 ? ["states", place - 1] : [])];
      for (const key of ["viewports", "themes", "auth"] as const) {
        const ids = [level[key]].flat().filter((id) => typeof id === "string");
        const unknown = ids.find((id) => !known[key].includes(id));
        const outside = key === "auth" ? undefined : ids.find((id) => route[key]?.includes(id) === false);
        const choice = `${key === "auth" ? "roles" : key} (${known[key].join(", ") || "it has none"})`;
        if (unknown !== undefined) {
          const message = `expected one of the config's ${choice}, found "${unknown}".${suggestion(unknown, known[key])}`;
          yield { path: [...path, key], message };
        } else if (outside) yield { path: [...path, key], message: `the route does not run in "${outside}".` };
      }
    }
  }
}
