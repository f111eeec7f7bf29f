// Pure: which requests a mock is for.
import { unescape } from "node:querystring";
import type { Mock } from "../../src/config/schema/mocks.js";
import { escapeRegExp } from "../../src/shared/escape-regexp.js";
import type { PageRequest } from "../common/page-messages.js";
import { operationsOf } from "./codecs/all.js";

const DATA_TYPES = ["fetch", "xhr", "eventsource", "websocket", "other", "prefetch", "ping"];
const GLOB_PARTS: Record<string, string> = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*" };

function globToRegExp(glob: string): RegExp {
  const source = glob.replace(/\*\*\/?|\*|\{[^{}]*\}|[^]/g, (part) => {
    if (part.length > 1 && part.startsWith("{"))
      return `(?:${part.slice(1, -1).split(",").map(escapeRegExp).join("|")})`;
    return GLOB_PARTS[part] ?? escapeRegExp(part);
  });
  return new RegExp(`^${source}/?$`);
}

function splitPattern(pattern: string): { place: string; query: URLSearchParams } {
  const [place = "", ...query] = pattern.replace(/^ws/, "http").replace(/#.*/, "").split("?");
  return { place: unescape(place).replace(/(?<=.)\/$/, ""), query: new URLSearchParams(query.join("?")) };
}

/** `basePath` is the app's sub-path, which a path pattern may leave out. */
export function urlMatcher(pattern: string, basePath = ""): (url: string) => boolean {
  const { place, query } = splitPattern(pattern);
  const glob = globToRegExp(place);
  return (url) => {
    const { origin, pathname, searchParams } = new URL(url);
    const path = unescape(pathname);
    const places = [
      origin + path,
      path,
      ...(basePath && path.startsWith(`${basePath}/`) ? [path.slice(basePath.length)] : []),
    ];
    return (
      places.some((candidate) => glob.test(candidate)) &&
      [...query].every(([name, value]) => searchParams.getAll(name).some((found) => value === "*" || found === value))
    );
  };
}

/** The longest text that every matching URL must hold, however it is encoded. */
export function urlClue(pattern: string | undefined): string {
  const runs =
    splitPattern(pattern ?? "")
      .place.replace(/\{[^{}]*\}|\*\*\//g, "*")
      .match(/[\w/.-]+/g) ?? [];
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest), "");
}

export function isPrefetch({ headers, type }: PageRequest): boolean {
  const purpose = `${headers.purpose} ${headers["sec-purpose"]} ${type}`;
  return purpose.includes("prefetch") || Object.keys(headers).some((name) => name.endsWith("-prefetch"));
}

export function mockMatcher(
  mock: Pick<Mock, "url" | "method" | "operation">,
  basePath = "",
): (request: PageRequest) => boolean {
  const matchesURL = urlMatcher(mock.url ?? "**", basePath);
  // "**/orders*" is meant for data, and must not swallow the script orders-3f2a.js.
  const mayBeAsset = mock.url !== undefined && /^[^*]*$|\.\w+$|\.\{[\w,]+\}$/.test(splitPattern(mock.url).place);
  return (request) =>
    (DATA_TYPES.includes(request.type) || (mayBeAsset && request.type !== "document")) &&
    /^https?:/.test(request.url) &&
    // A router's request for a page is navigation, even where the API has the same path.
    request.headers.rsc === undefined &&
    (!mock.method || mock.method.toUpperCase() === request.method) &&
    matchesURL(request.url) &&
    (!mock.operation || operationsOf(request).includes(mock.operation));
}
