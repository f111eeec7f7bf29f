// Pure: whether a request only reads. Its protocol or the config can say so. A name can only cast doubt on that.
import type { DataOverrides } from "../../src/config/schema/derive.js";
import { isRiskyAddress } from "../../src/shared/safety/commands.js";
import { isNamedLikeSaving } from "../../src/shared/safety/verbs.js";
import type { PageRequest } from "../common/page-messages.js";
import { splitRequest } from "../mocks/codecs/all.js";
import type { Access, Call } from "../mocks/codecs/codec.js";
import { urlMatcher } from "../mocks/match.js";
import { isMessage } from "./kinds.js";
import { accessOfMessage, isSocketUpkeep } from "./socket-protocols.js";

const OVERRIDE_HEADERS = ["x-http-method-override", "x-http-method", "x-method-override"];

/** What the config calls a read. */
export interface Listed {
  include: DataOverrides["include"];
  /** The app's sub-path, which a pattern may leave out. */
  basePath: string;
  /** The pages that the state names. */
  pages: string[];
  /** Whether the page has asked for this address by GET. */
  isFetched(url: string): boolean;
}

function overridesMethod({ url, headers }: PageRequest): boolean {
  const methods = [...OVERRIDE_HEADERS.map((name) => headers[name]), ...new URL(url).searchParams.getAll("_method")];
  return methods.some((method) => method !== undefined && method.toUpperCase() !== "GET");
}

/**
 * "/api/items" must not let `DELETE /api/items` through, nor "/graphql" a mutation. Nor a POST, if the page gets its
 * items from there by GET. Those have to be spelled out.
 */
function isIncluded(request: PageRequest, call: Call, listed: Listed): boolean {
  const { include, basePath } = listed;
  const mustBeSpelled = (): boolean =>
    call.access === "write" ||
    (request.method !== "GET" && !call.operation && (request.type === "document" || listed.isFetched(request.url)));
  return include.some(
    ({ url = "**", method, operation }) =>
      (!method || method.toUpperCase() === request.method) &&
      (!operation || operation === call.operation) &&
      urlMatcher(url, basePath)(request.url) &&
      ((call.operation ? operation : method) !== undefined || !mustBeSpelled()),
  );
}

function isNamedLikeCommand({ url, method, type, headers }: PageRequest, { pages }: Listed): boolean {
  const isListedPage = pages.some((page) => page.replace(/#.*/, "") === url.replace(/[?&]_rsc=\w*$/, ""));
  const isForPage = type === "document" || "rsc" in headers || Boolean(headers.accept?.startsWith("text/html"));
  if (method === "OPTIONS" || method === "POST" || isListedPage) return false;
  return isRiskyAddress(url) || (!isForPage && isNamedLikeSaving(url));
}

export function classify(request: PageRequest, listed: Listed): Access {
  if (isMessage(request)) return accessOfMessage(request);
  if (!request.url.startsWith("http")) return "read";
  if (overridesMethod(request)) return "write";
  if (isSocketUpkeep(request)) return "read";
  const accesses = splitRequest(request).calls.map((call): Access => {
    if (isIncluded(request, call, listed)) return "read";
    return call.access === "read" && isNamedLikeCommand(request, listed) ? "unknown" : call.access;
  });
  return (["write", "unknown"] as const).find((access) => accesses.includes(access)) ?? "read";
}
