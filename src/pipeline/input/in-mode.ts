// Pure: lays a mode over the visit of a plain cell.
import { builtInMode } from "../../../workers/modes/registry.js";
import { browserOf, changesApp } from "../../config/modes.js";
import type { Mode } from "../../config/schema/modes.js";
import type { Theme } from "../../config/schema/themes.js";
import type { PlannedState } from "../../protocol/cell.js";
import type { Visit } from "../../protocol/visit.js";

/** The rest of the address stays as it is written. */
function withQuery(url: string, query: Record<string, string> = {}): string {
  if (Object.keys(query).length === 0) return url;
  const address = new URL(url);
  const isKept = (pair: string): boolean =>
    [...new URLSearchParams(pair).keys()].some((name) => !Object.hasOwn(query, name));
  address.search = [...address.search.slice(1).split("&").filter(isKept), new URLSearchParams(query).toString()].join(
    "&",
  );
  return address.href;
}

/** A mode's storage, cookies and globals reach the page as a theme's do. */
export function themeIn(theme: Theme, mode: Mode | undefined): Theme {
  const added = (["cookies", "localStorage", "globals"] as const).flatMap((key) =>
    mode?.[key] ? [[key, { ...theme[key], ...mode[key] }]] : [],
  );
  return { ...theme, ...(Object.fromEntries(added) as Partial<Theme>) };
}

/** `url` is the page's, with the mode's globals if it is a story's. */
export function inMode(plain: PlannedState & Visit, mode: Mode, url: string): PlannedState & Visit {
  const { id, locale, timezoneId, headers } = mode;
  const builtIn = builtInMode(id);
  const context = { ...plain.context, ...mode.context, ...(locale && { locale }), ...(timezoneId && { timezoneId }) };
  if (headers) context.extraHTTPHeaders = { ...context.extraHTTPHeaders, ...headers };
  return {
    ...plain,
    mode: id,
    rendering: { browser: browserOf(mode), builtIn: builtIn?.id },
    ...(changesApp(mode) && { withoutMode: { url: plain.url, context: plain.context, themeSetup: plain.themeSetup } }),
    url: withQuery(url, mode.query),
    context,
    themeSetup: themeIn(plain.themeSetup, mode),
    checks: { ...plain.checks, ...Object.fromEntries(builtIn?.checksOff?.map((check) => [check, "off"]) ?? []) },
    sweepsBetween: undefined,
  };
}
