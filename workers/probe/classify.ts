// Pure: whether a request is the page's data, or something that the app needs in order to run at all.
import type { DataOverrides } from "../../src/config/schema/derive.js";
import type { ProbedRequest } from "../../src/protocol/probe.js";
import { isIdSegment } from "../../src/shared/id-segments.js";
import type { PageRequest } from "../common/page-messages.js";
import { emptied, isLookupById } from "../mocks/empty.js";
import { findTextPaths } from "../mocks/lengthen.js";
import { isPrefetch, mockMatcher, operationsOf } from "../mocks/match.js";
import { isBackground } from "../session/request-kinds.js";

const SESSION_NAME =
  /^(get)?(me|my?self|session|whoami|viewer|user|current(user|account|session)?|userinfo|identity|token|refresh(token)?|csrf(token|cookie)?|login|permissions)(query)?$/;
const SESSION_AREA = /^(auth|oauth2?|oidc|sso|authn|authentication)$/;
const CONFIG_NAME =
  /^(get)?(app|site|client|public|runtime|platform)?(config|configuration|settings|env|environment|manifest|version|bootstrap|health|healthz|preferences)(query)?$/;
const FLAG_AREA =
  /^(get)?(feature)?(flags?|toggles?)$|^(features|experiments|unleash|launchdarkly|growthbook|flagsmith)$/;
const TRANSLATION_AREA = /^(i18n|l10n|locales?|translations?|langs?)$/;
const LANGUAGE_FILE = /(^|[/.])[a-z]{2}([-_][A-Z]{2})?\.json$/;
const ANALYTICS_NAME = /^(analytics|metrics|events?|logs?|vitals|pageviews?)$/;
const READING_NAME = /^(get|list|search|query|find|filter|fetch)|(list|search|query)$/;

export interface Exchange {
  request: PageRequest;
  status: number | undefined;
  /** Undefined unless the response was JSON. */
  payload: unknown;
  /** Why a body that may be JSON was not read. */
  unread?: "open" | "too-large";
}

export interface ProbedPage {
  url: string;
  text: string;
  overrides: DataOverrides;
}

type Ruling = Pick<ProbedRequest, "role" | "reason">;

function wordsOf(path: string): string[] {
  return path
    .split("/")
    .filter((segment) => segment && !isIdSegment(segment))
    .map((segment) => segment.replace(/\.\w+$|[-_]/g, "").toLowerCase());
}

function ruleByName({ request, payload }: Exchange, page: ProbedPage): Ruling | undefined {
  const { pathname } = new URL(request.url);
  const operation = operationsOf(request)[0]?.name;
  const words = wordsOf(operation ?? pathname);
  // /user/7 is a record, and /user is whoever is signed in.
  const name =
    !operation && isIdSegment(pathname.replace(/\/$/, "").split("/").at(-1) ?? "") ? "" : (words.at(-1) ?? "");
  if (words.some((word) => SESSION_AREA.test(word)) || SESSION_NAME.test(name))
    return { role: "session", reason: "session" };
  // On the page /settings, /api/settings is the data.
  const { pathname: pagePath, hash } = new URL(page.url);
  if (wordsOf(`${pagePath}/${hash.slice(1)}`).includes(name)) return undefined;
  if (words.some((word) => TRANSLATION_AREA.test(word)) || LANGUAGE_FILE.test(pathname))
    return { role: "other", reason: "translations" };
  if (words.some((word) => FLAG_AREA.test(word))) return { role: "other", reason: "feature flags" };
  if (CONFIG_NAME.test(name) && !Array.isArray(payload)) return { role: "other", reason: "configuration" };
  return request.method !== "GET" && !operation && ANALYTICS_NAME.test(name)
    ? { role: "other", reason: "analytics" }
    : undefined;
}

function rule(exchange: Exchange, page: ProbedPage, showsList: boolean): Ruling {
  const { request, status = 0, payload, unread } = exchange;
  const isListed = (matchers: DataOverrides["include"]): boolean =>
    matchers.some((matcher) => mockMatcher(matcher)(request));
  if (isListed(page.overrides.exclude)) return { role: "other", reason: "data.exclude" };
  if (isListed(page.overrides.include)) return { role: "data", reason: "data.include" };
  if (isPrefetch(request) || request.headers.rsc) return { role: "other", reason: "prefetch or navigation" };
  if (isBackground(request)) return { role: "other", reason: "analytics or polling" };
  const named = ruleByName(exchange, page);
  if (named) return named;

  const operations = operationsOf(request);
  const isRead =
    operations.length > 0
      ? operations.every(({ isMutation }) => !isMutation)
      : request.method === "GET" ||
        (request.method === "POST" &&
          (showsList || READING_NAME.test(wordsOf(new URL(request.url).pathname).at(-1) ?? "")));
  if (!isRead) return { role: "other", reason: "may be a write" };
  if (status === 0 || status >= 400)
    return { role: "other", reason: status ? `already answers ${status}` : "got no answer" };
  if (unread === "too-large") return { role: "data", reason: "JSON read, too large to study" };
  if (unread === "open") return { role: "other", reason: "its body does not end" };
  if (payload === undefined) return { role: "other", reason: "not JSON" };
  return { role: "data", reason: operations.length > 0 ? "GraphQL query" : "JSON read" };
}

export function classify(exchange: Exchange, page: ProbedPage): ProbedRequest {
  const { request, payload } = exchange;
  const { origin, pathname } = new URL(request.url);
  const hasList = !isLookupById(request) && emptied(payload) !== undefined;
  const textPaths = findTextPaths(payload, page.text);
  return {
    method: request.method,
    url:
      origin +
      pathname
        .split("/")
        .map((segment) => (isIdSegment(segment) ? "*" : segment))
        .join("/"),
    operation: operationsOf(request)[0]?.name,
    ...rule(exchange, page, hasList && textPaths.length > 0),
    hasList,
    isTooLarge: exchange.unread === "too-large",
    refusedWith: exchange.status === 401 || exchange.status === 403 ? exchange.status : undefined,
    textPaths,
  };
}
