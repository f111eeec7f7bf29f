// Pure: the data requests in a log that failed although the state did not ask for that.
import type { PageRequest } from "../common/page-messages.js";
import { isCancellation } from "../driver/network-errors.js";
import { isBackground, isData, nameRequest, repeatKey } from "./kinds.js";
import type { Exchange } from "./log.js";

export interface Outage {
  request: PageRequest;
  /** Absent if it got no answer. */
  status?: number;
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
      failed.set(repeatKey(request), { request, status, description: `${nameRequest(request)} ${problem}` });
  }
  return [...failed.values()];
}

/** Those of these open requests that have not even had their headers. */
export function findUnanswered(open: Exchange[], isExcused: IsExcused): Outage[] {
  return open
    .filter((exchange) => isAppsData(exchange) && exchange.status === undefined && counts(exchange, isExcused))
    .map(({ request }) => ({ request, description: `${nameRequest(request)} got no answer in time` }));
}

/** `type` is a resource type, such as "image". */
export function failedAssets(exchanges: Exchange[], type: string): Exchange[] {
  return exchanges.filter(
    ({ request, sender, status = 0, error }) =>
      request.type === type && sender !== "service worker" && (status >= 400 || error !== undefined),
  );
}
