// Pure: what a request's address and headers suggest. What it does on the page outweighs any of this.
import type { Page, Request } from "playwright";
import { originOf } from "../../src/shared/urls.js";
import type { PageRequest } from "../common/page-messages.js";
import { isPrefetch } from "../mocks/match.js";

const TRANSPORT_URL = /socket\.io|sockjs|signalr|transport=polling|__vite_ping|webpack-hmr|_next\/hmr/i;
const VENDOR_URL =
  /google-analytics|googletagmanager|doubleclick|sentry\.io|segment\.(io|com)|posthog|mixpanel|amplitude|datadoghq|hotjar|plausible/i;
const BEACON_PATH = /\/(collect|beacon|telemetry|rum|track)\b|\/_vercel\//i;
const POLL_PATH = /\b(long-?)?poll\b/i;
const WAIT_PARAMETER = /^(wait|watch|follow|block|long_?poll)/i;
/** Asks for what has changed since an earlier answer. */
const SINCE_PARAMETER = /^(since|index|timeout|last_?(event_?)?id|resource_?version)$/i;

/** It comes from the top document, or from a frame of the same origin. */
export function isAppsOwn(request: Request, page: Page): boolean {
  const frame = request.frame();
  const isOwnFrame = frame.url() === "about:srcdoc" || originOf(frame.url()) === originOf(page.url());
  return request.url().startsWith("http") && (frame === page.mainFrame() || isOwnFrame);
}

export function isData({ type }: PageRequest): boolean {
  return type === "fetch" || type === "xhr";
}

/** A socket library's messages, sent over HTTP. */
export function isTransport({ url }: PageRequest): boolean {
  return TRANSPORT_URL.test(url.replace(/\?(?!.*transport=).*/, ""));
}

/** A prefetch, a socket's transport, or a report to an analytics service. A GET of /api/track/7 is none of these. */
export function isBackground(request: PageRequest): boolean {
  if (isPrefetch(request) || isTransport(request)) return true;
  const { hostname, pathname } = new URL(request.url);
  if (VENDOR_URL.test(hostname)) return true;
  const isDataRead = isData(request) && request.method === "GET";
  return !isDataRead && (BEACON_PATH.test(pathname) || VENDOR_URL.test(pathname));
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
