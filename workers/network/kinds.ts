// Pure: what a request's address and headers suggest. What it does on the page outweighs any of this.
// None of it lets a request out: see `classify.ts` for that.
import { withoutQuery } from "../../src/shared/urls.js";
import { DEV_SOCKET, SEND_MESSAGE, type PageRequest } from "../common/page-messages.js";
import { operationsOf } from "../mocks/codecs/all.js";
import { isPrefetch } from "../mocks/match.js";
import type { Exchange } from "./log.js";

const TRANSPORT_URL = /socket\.io|sockjs|signalr|transport=polling|__vite_ping|webpack-hmr|_next\/hmr/i;
const VENDOR_URL =
  /google-analytics|googletagmanager|doubleclick|sentry\.io|segment\.(io|com)|posthog|mixpanel|amplitude|datadoghq|hotjar|plausible/i;
const BEACON_PATH = /\/(collect|beacon|telemetry|rum|track)\b|\/_vercel\//i;
const POLL_PATH = /\b(long-?)?poll\b/i;
const WAIT_PARAMETER = /^(wait|watch|follow|block|long_?poll)/i;
/** Asks for what has changed since an earlier answer. */
const SINCE_PARAMETER = /^(since|index|timeout|last_?(event_?)?id|resource_?version)$/i;

/** Such as "POST https://app.example/graphql SaveOrder". */
export function nameRequest(request: PageRequest): string {
  const address = withoutQuery(request.url);
  if (isMessage(request)) return `A message to ${address.replace(/^http/, "ws")}`;
  return [request.method, address, ...operationsOf(request).filter((name) => !address.includes(name))].join(" ");
}

export function isMessage({ type, method }: PageRequest): boolean {
  return type === "websocket" && method === SEND_MESSAGE;
}

/** Webpack's has no telling address, and greets with the features that it has. Vite's is beside its client. */
export function isDevServersSocket({ url, headers }: PageRequest, exchanges: Exchange[]): boolean {
  const isGreeted = ({ request, frames }: Exchange): boolean =>
    request.url === url && /^\{"type":"(hot|liveReload|reconnect|overlay|progress)"[,}]/.test(frames?.[0]?.text ?? "");
  const viteClient = `${new URL(url).pathname}@vite/client`;
  return (
    DEV_SOCKET.test(`${url} ${headers["sec-websocket-protocol"]}`) ||
    exchanges.some((each) => isGreeted(each) || each.request.url.replace(/^\w+:\/\/[^/]*/, "") === viteClient)
  );
}

export function isData({ type }: PageRequest): boolean {
  return type === "fetch" || type === "xhr";
}

/** A socket library's messages, sent over HTTP. */
function isTransport({ url }: PageRequest): boolean {
  return TRANSPORT_URL.test(url.replace(/\?(?!.*transport=).*/, ""));
}

/** A prefetch, a socket's transport, or a report to an analytics service. A GET of /api/track/7 is none of these. */
export function isBackground(request: PageRequest): boolean {
  if (isPrefetch(request) || isTransport(request) || isToVendor(request)) return true;
  const { pathname } = new URL(request.url);
  const isDataRead = isData(request) && request.method === "GET";
  return !isDataRead && (BEACON_PATH.test(pathname) || VENDOR_URL.test(pathname));
}

export function isToVendor({ url }: PageRequest): boolean {
  return VENDOR_URL.test(new URL(url).hostname);
}

export function isAnalytics(request: PageRequest): boolean {
  return isBackground(request) && !isTransport(request);
}

/** A long poll, which may rightly go unanswered. */
export function mayHang({ url }: PageRequest, hasAnsweredBefore: boolean): boolean {
  const { pathname, searchParams } = new URL(url);
  const has = (name: RegExp): boolean => [...searchParams].some(([key, value]) => name.test(key) && value !== "false");
  return POLL_PATH.test(pathname) || has(WAIT_PARAMETER) || (hasAnsweredBefore && has(SINCE_PARAMETER));
}

/** The same for each round of a poll or a retry, which often carries the time. */
export function repeatKey({ method, url, body = "" }: PageRequest): string {
  return `${method} ${url} ${body.slice(0, 500)}`.replace(/\d{10,}|0\.\d+/g, "");
}
