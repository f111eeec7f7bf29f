// Pure: all that watching one visit tells of each of its calls. Discovery weighs that against other visits.
import { unescape } from "node:querystring";
import type { DataOverrides } from "../../src/config/schema/derive.js";
import type { ProbedCall, Ruling } from "../../src/protocol/probe.js";
import type { ScreenText } from "../../src/shared/screen.js";
import { groupBy } from "../../src/shared/group-by.js";
import { isIdSegment } from "../../src/shared/id-segments.js";
import { isRecord } from "../../src/shared/is-record.js";
import { placeOf } from "../../src/shared/urls.js";
import type { PageRequest } from "../common/page-messages.js";
import { nameOf } from "../mocks/changes/change.js";
import { isLookupById } from "../mocks/changes/empty.js";
import { splitRequest } from "../mocks/codecs/all.js";
import { parseJson, type Call } from "../mocks/codecs/codec.js";
import { isPrefetch, mockMatcher } from "../mocks/match.js";
import { isBackground } from "../network/kinds.js";
import { studyJson, studyText, type AnswerFacts } from "./answers.js";
import { tokensOfCall, valuesAskedBy } from "./asked-values.js";
import { accessByName, isLoaderOf, kindByName } from "./call-names.js";
import { isAsset, type ReadExchange } from "./exchanges.js";
import { References } from "./references.js";
import { ScreenIndex, withoutMarkup } from "./shown.js";

/** One address serves many calls, and such a parameter picks among them. */
const DISPATCH_PARAMETER = /^(action|method|cmd|op|do|task|r|route|rest_route|module|fn|_data)$/;
/** Markup whose values are still to be filled in. */
const TEMPLATE = /<%[=-]?\s|>[^<>]{0,200}\{\{[^{}]{1,80}\}\}|<[\w-]+\s[^<>]*\b(ng-[a-z]+|v-(if|for)|data-bind)=/;
const FORMATS: [name: string, type: RegExp][] = [
  ["gRPC-web", /grpc/],
  ["Protocol Buffers", /proto/],
  ["a server action", /x-component/],
  ["React Router's .data", /x-script|x-turbo/],
  ["HTML", /html/],
  ["Markdown", /markdown/],
  ["XML", /xml/],
  ["text", /^text\//],
];

export interface ProbedPage {
  url: string;
  texts: ScreenText[];
  /** As the server sent it. */
  html: string;
  /** The addresses of its synchronous requests. */
  blocking: string[];
  overrides: DataOverrides;
  /** When the first step was taken. */
  actedAt?: number | undefined;
}

interface Decoded {
  call: Call;
  status: number | undefined;
  results: unknown[];
}

function decode({ request, texts, status }: ReadExchange): Decoded[] {
  const { codec, calls } = splitRequest(request);
  const decoded = calls.map((call): Decoded => ({ call, status, results: [] }));
  for (const text of texts) {
    codec.visit(text, request, {
      result: (value, index) => (decoded[index]?.results.push(value), value),
      failure: (failure, index) => Object.assign(decoded[index] ?? {}, { status: failure }),
    });
  }
  return decoded;
}

function patternOf({ url }: PageRequest, { path }: Call): string {
  const { origin, pathname, searchParams } = new URL(url);
  const segments = (path ?? pathname)
    .split("/")
    .map((segment) => (isIdSegment(segment.replace(/\.json$/, "")) ? "*" : segment));
  const query = [...searchParams].filter(
    ([name, value]) => DISPATCH_PARAMETER.test(name) && /^[a-z/][\w./-]{0,60}$/i.test(value),
  );
  return `${origin}${segments.join("/")}${query.length > 0 ? `?${query.map((pair) => pair.join("=")).join("&")}` : ""}`;
}

function formatOf({ type, onServer, request, texts }: ReadExchange, { results }: Decoded): string | undefined {
  if (onServer?.client) return onServer.client;
  const isStream = request.type === "websocket" || type.includes("event-stream");
  // One line of a text may happen to be JSON.
  const isJson =
    isStream ||
    type.includes("json") ||
    parseJson(texts[0]?.split("\n", 1)[0]) !== undefined ||
    parseJson(texts[0]) !== undefined;
  if (isJson && !/x-script|x-turbo/.test(type) && (results.length > 0 || !texts.some(Boolean))) return undefined;
  return FORMATS.find(([, pattern]) => pattern.test(type))?.[0] ?? (isStream ? "a stream that is not JSON" : "binary");
}

function isRead(
  { request }: ReadExchange,
  { call, results }: Decoded,
  answer: AnswerFacts,
  format: string | undefined,
): boolean {
  if (call.access !== "unknown") return call.access === "read";
  const { pathname, search } = new URL(patternOf(request, call));
  // A persisted operation may have no name but those of the fields that it gives.
  const fields = call.operation && isRecord(results[0]) ? Object.keys(results[0]).slice(0, 1) : [];
  const byName = accessByName(call.operation ?? pathname + search) ?? fields.map(accessByName)[0];
  if (byName) return byName === "read";
  const isRemoteCall = call.operation !== undefined || format !== undefined;
  return answer.listShownIn.length > 0 || (isRemoteCall && answer.shownIn.length > 1);
}

export function failedWith(status: number): string {
  return `already answers ${status}`;
}

function ruleByWatching(
  exchange: ReadExchange,
  decoded: Decoded,
  isReading: boolean,
  { overrides, url, blocking }: ProbedPage,
): Ruling | undefined {
  const { request, onServer } = exchange;
  const { call, status } = decoded;
  const isListed = (matchers: DataOverrides["include"]): boolean =>
    matchers.some(
      ({ operation, ...place }) => mockMatcher(place)(request) && (!operation || operation === call.operation),
    );
  const real = (reason: string): Ruling => ({ role: "other", reason });
  if (isListed(overrides.exclude)) return real("data.exclude");
  if (onServer?.obstacle) return real(onServer.obstacle);
  if (isListed(overrides.include)) return { role: "data", reason: "data.include" };
  if (isPrefetch(request) || request.headers.rsc || isLoaderOf(request.url, url) === false)
    return real("prefetch or navigation");
  if (isBackground(request)) return real("analytics or a socket library's transport");
  if (isAsset(exchange)) return real("an image, a script or another asset");
  if (
    decoded.results.length === 0 &&
    TEMPLATE.test(exchange.texts[0]?.slice(0, 20_000) ?? "") &&
    !exchange.type.includes("markdown")
  )
    return real("a template");
  if (blocking.includes(request.url))
    return { ...real("a synchronous request, which stops the whole page"), isCertain: true };
  if (call.access === "write") return { ...real("a write"), isCertain: true };
  if (!isReading)
    return real("next-action" in request.headers ? "a server action, which may be a write" : "may be a write");
  if (status === undefined || status >= 400) return real(status ? failedWith(status) : "got no answer");
  return exchange.isTooLarge ? { role: "data", reason: "JSON that is too large to study" } : undefined;
}

/** Whether a request that failed could have been the page's data. */
export function mayBeData(request: PageRequest, page: ProbedPage): boolean {
  const calls = observe([{ request, status: 200, type: "application/json", texts: [] }], {
    ...page,
    texts: [],
    html: "",
  });
  return calls.some(({ ruling, namedLike }) => (ruling ? ruling.role === "data" : !namedLike));
}

export function observe(exchanges: ReadExchange[], page: ProbedPage): ProbedCall[] {
  // A page knows the parts of its own address without asking.
  const inAddress = new Set(
    placeOf(page.url)
      .split(/[/#]/)
      .slice(0, -1)
      .map((part) => unescape(part)),
  );
  const screen = new ScreenIndex(page.texts.filter(({ text }) => !inAddress.has(text)));
  const html = withoutMarkup(page.html).replace(/\s+/g, " ");
  const record = unescape(placeOf(page.url).split(/[/#]/).findLast(Boolean) ?? "");
  // A number would match the items of any list.
  const pageNames = placeOf(page.url)
    .split(/[/#]/)
    .filter((part) => /\D/.test(part))
    .slice(-2)
    .map((part) => unescape(part));
  const decodings = new Map(exchanges.map((exchange) => [exchange, decode(exchange)]));
  const answers = [...decodings.values()].flat().map(({ results }) => results);
  const references = new References(answers, exchanges.flatMap(valuesAskedBy));
  const reads = exchanges.filter((exchange) => !isBackground(exchange.request) && !isAsset(exchange));

  const inputs = groupBy(
    exchanges.flatMap(({ request }) => splitRequest(request).calls.map((call) => ({ request, call }))),
    ({ request, call }) => `${patternOf(request, call)} ${call.operation}`,
  );
  const isRepeated = (request: PageRequest, call: Call): boolean =>
    new Set(
      inputs
        .get(`${patternOf(request, call)} ${call.operation}`)
        ?.map((same) => (call.operation ? same.call.input : same.request.url)),
    ).size > 1;

  return exchanges.flatMap((exchange) => {
    const { request, startedAt = 0, answeredAt = Infinity, onServer } = exchange;
    const { codec, calls } = splitRequest(request);
    return (decodings.get(exchange) ?? []).map((decoded): ProbedCall => {
      const { call, status, results } = decoded;
      const format = formatOf(exchange, decoded);
      const isLines = /event-stream|ndjson|jsonl/.test(exchange.type);
      const isStream = !onServer && !codec.holdsCallsApart && (isLines || Boolean(exchange.isOpen));
      const name = nameOf(request, call);
      const isLookup = isLookupById(request.url, call.input);
      const answer = format
        ? studyText(exchange.texts.join("\n"), screen)
        : studyJson(results, { screen, name, isStream, isLookup, pageNames, references });
      const shownInHtml = answer.shownIn.filter((text) => html.includes(text.slice(0, 24)));
      return {
        ...answer,
        method: request.method,
        url: patternOf(request, call),
        operation: call.operation,
        ruling: ruleByWatching(exchange, decoded, isRead(exchange, decoded, answer, format), page),
        namedLike: kindByName(name, page.url),
        pageNames,
        format,
        status,
        isOnServer: onServer !== undefined,
        isStream,
        isBatched: calls.length > 1,
        isInseparable: calls.length > 1 && !codec.holdsCallsApart,
        isTooLarge: exchange.isTooLarge ?? false,
        isRepeated: isRepeated(request, call),
        startedAt,
        answeredAt,
        isAfterSteps: startedAt >= (page.actedAt ?? Infinity),
        isFollowed: reads.some((other) => (other.startedAt ?? 0) > answeredAt),
        isPagesRecord:
          isLoaderOf(request.url, page.url) ?? (record !== "" && tokensOfCall(request, call).includes(record)),
        isInHtml: !onServer && shownInHtml.length > answer.shownIn.length * 0.8,
      };
    });
  });
}
