// The data requests in a log that failed although the state did not ask for that.
import { LIMITS } from "../../src/shared/limits.js";
import { withoutQuery } from "../../src/shared/urls.js";
import type { PageRequest } from "../common/page-messages.js";
import { isCancellation } from "../driver/network-errors.js";
import { splitRequest } from "../mocks/codecs/all.js";
import { isBackground, isData, nameRequest, repeatKey } from "./kinds.js";
import type { Exchange } from "./log.js";

export interface Outage {
  request: PageRequest;
  /** Absent if it got no answer. */
  status?: number;
  /** Set if only this call of the request failed. */
  operation?: string | undefined;
  isOnServer: boolean;
  /** Such as "GET https://app.example/api/orders answered 503". */
  description: string;
}

/** Picks the requests that the state ignores. */
export type IsExcused = (request: PageRequest) => boolean;

function isOutageStatus(status: number): boolean {
  return status >= 500 || status === 408 || status === 429;
}

function isAppsData({ request, sender }: Exchange): boolean {
  return (sender === "app" || sender === "server") && isData(request) && request.url.startsWith("http");
}

function counts({ request, answeredBy, isRelayed }: Exchange, isExcused: IsExcused): boolean {
  const isServers = answeredBy === "server" || answeredBy === "memory" || Boolean(isRelayed);
  return isServers && !isBackground(request) && !isExcused(request);
}

/** A retry that works takes one off the list. One of an earlier document stays: it may be why the page moved on. */
export function findFailed(exchanges: Exchange[], isExcused: IsExcused): Outage[] {
  const failed = new Map<string, Outage>();
  for (const exchange of exchanges.filter(isAppsData)) {
    const { request, status, error } = exchange;
    // Also after its headers, when the body breaks off.
    const isBroken = error !== undefined && !isCancellation(error);
    if (!isBroken && status === undefined) continue;
    const problem = isBroken ? `got no answer (${error})` : `answered ${status}`;
    if (!isBroken && !isOutageStatus(status ?? 0)) failed.delete(repeatKey(request));
    else if (counts(exchange, isExcused))
      failed.set(repeatKey(request), {
        request,
        status,
        isOnServer: exchange.sender === "server",
        description: `${nameRequest(request)} ${problem}`,
      });
  }
  return [...failed.values()];
}

/** A 404, a 403 or a page in place of data may be the answer that the app expects. The last try of each counts. */
export function findDoubtful(exchanges: Exchange[], isExcused: IsExcused): Outage[] {
  const last = new Map(exchanges.filter(isAppsData).map((exchange) => [repeatKey(exchange.request), exchange]));
  return [...last.values()].flatMap((exchange) => {
    const { request, status = 0, headers = {}, sender } = exchange;
    const isPage = status === 200 && (headers["content-type"] ?? "").startsWith("text/html");
    const isRefusal = status >= 400 && status !== 401 && !isOutageStatus(status);
    if (!(isPage || isRefusal) || sender === "server" || !counts(exchange, isExcused)) return [];
    const description = `${nameRequest(request)} answered ${isPage ? "with an HTML page" : status}`;
    return { request, status, isOnServer: false, description };
  });
}

/** How the app's data requests ended, call by call. The last try of each counts. */
export interface Answers {
  /** Errors inside an answer that itself came well, as GraphQL and tRPC give them. */
  failedInside: Outage[];
  wasRefused: boolean;
  hasData: boolean;
  /** No data request has failed, whether or not the state asked for that. */
  isSound: boolean;
}

async function statusesOf(exchange: Exchange): Promise<[Outage, string][]> {
  const { request, response, sender, status = 0, isOpen } = exchange;
  const { codec, calls } = splitRequest(request);
  const statuses = calls.map(() => status);
  const isPacked = status < 300 && !isOpen && calls.some(({ operation }) => operation);
  const body = isPacked && (await (exchange.body ?? response?.body())?.catch(() => undefined));
  if (body && body.length <= LIMITS.dataFileBytes)
    codec.visit(new TextDecoder().decode(body), request, {
      result: (value) => value,
      failure: (failure, call) => (statuses[call] = failure),
    });
  return calls.map(({ operation, input }, call) => {
    const description = `${request.method} ${withoutQuery(request.url)} had an error for ${operation} in its answer`;
    const outage = { request, operation, status: statuses[call], isOnServer: sender === "server", description };
    return [
      statuses[call] === status ? { ...outage, operation: undefined } : outage,
      operation ? operation + input : repeatKey(request),
    ];
  });
}

export async function readAnswers(exchanges: Exchange[], isExcused: IsExcused): Promise<Answers> {
  const answered = exchanges.filter((each) => isAppsData(each) && each.status && !isBackground(each.request));
  const real = await Promise.all(answered.filter((each) => counts(each, isExcused)).map(statusesOf));
  const last = [...new Map(real.flat().map(([outage, key]) => [key, outage])).values()];
  return {
    failedInside: last.filter(({ operation, status = 0 }) => operation && isOutageStatus(status)),
    isSound: exchanges.every((each) => !isAppsData(each) || isBackground(each.request) || (each.status ?? 500) < 400),
    wasRefused: last.some(({ status }) => status === 401),
    hasData: [...last, ...answered.filter((each) => !counts(each, isExcused))].some(({ status = 0 }) => status < 400),
  };
}

/** A mock or a scenario has failed one of the page's requests. */
export function hasForcedFailure(exchanges: Exchange[]): boolean {
  return exchanges.some(
    ({ answeredBy, isRelayed, status = 0, error }) =>
      /mock|scenario/.test(answeredBy) &&
      !isRelayed &&
      (status >= 400 || (error !== undefined && !isCancellation(error))),
  );
}

/** Those of these open requests that have not even had their headers. */
export function findUnanswered(open: Exchange[], isExcused: IsExcused): Outage[] {
  return open
    .filter((exchange) => isAppsData(exchange) && exchange.status === undefined && counts(exchange, isExcused))
    .map(({ request, sender }) => ({
      request,
      isOnServer: sender === "server",
      description: `${nameRequest(request)} got no answer in time`,
    }));
}

/** `type` is a resource type, such as "image". */
export function failedAssets(exchanges: Exchange[], type: string): Exchange[] {
  return exchanges.filter(
    ({ request, sender, status = 0, error }) =>
      request.type === type && sender !== "service worker" && (status >= 400 || error !== undefined),
  );
}
