// A hook's `page.request` and `route.fetch` are sent by Node, past every adapter in the browser.
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import type { APIRequestContext, APIResponse, BrowserContext, Route } from "playwright";
import type { JobTask } from "../../../src/protocol/messages.js";
import type { PageRequest } from "../../common/page-messages.js";
import type { Reply } from "../../driver/driver.js";
import { nameRequest } from "../kinds.js";
import { toPageRequest } from "../log.js";
import type { Network } from "../network.js";

export type Changes = NonNullable<Parameters<Route["continue"]>[0]>;
type Fetch = APIRequestContext["fetch"];

export function changed(
  request: PageRequest,
  { url = request.url, method = request.method, ...more }: Changes,
): PageRequest {
  const { postData = request.body, headers = request.headers } = more as Changes & { postData?: unknown };
  const body = typeof postData === "object" && !Buffer.isBuffer(postData) ? JSON.stringify(postData) : postData;
  return { ...request, url, method: method.toUpperCase(), headers, body: body === undefined ? body : String(body) };
}

function requestOf([target, options = {}]: Parameters<Fetch>, pageURL: string): PageRequest {
  const plain = { method: "GET", headers: {}, body: undefined, type: "fetch" };
  const given = typeof target === "string" ? { ...plain, url: new URL(target, pageURL).href } : toPageRequest(target);
  const { params = "", data, form } = options;
  const url = new URL(given.url);
  for (const [name, value] of new URLSearchParams(params as string)) url.searchParams.append(name, value);
  const postData: unknown = data ?? (form && new URLSearchParams(form as Record<string, string>).toString());
  const headers = {
    ...given.headers,
    ...(form && { "content-type": "application/x-www-form-urlencoded" }),
    ...Object.fromEntries(new Headers(options.headers)),
  };
  return changed(given, { url: url.href, method: options.method, headers, postData });
}

export async function replyIn(response: APIResponse): Promise<Reply> {
  return { status: response.status(), headers: response.headers(), body: await response.body() };
}

/** Playwright makes an `APIResponse` only of what a server has sent. */
export async function asApiResponse(
  { status, headers: { "set-cookie": cookies = "", ...headers }, body }: Reply,
  url: string,
  context: BrowserContext,
): Promise<APIResponse> {
  const pairs = [...cookies.matchAll(/^([^=\n]+)=([^;\n]*)/gm)];
  await context.addCookies(pairs.map(([, name = "", value = ""]) => ({ name, value, url: new URL(url).origin })));
  const server = http.createServer((_, response) => response.writeHead(status, headers).end(body));
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    const { fetch } = Object.getPrototypeOf(context.request) as { fetch: Fetch };
    const response = await fetch.call(context.request, `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, {
      maxRedirects: 0,
    });
    return Object.assign(response, { url: () => url });
  } finally {
    server.close().closeAllConnections();
  }
}

/** On the other side. `page.request` is the same object, and all its methods go through `fetch`. */
export function guardOwnRequests(api: APIRequestContext, network: Network, pageURL: string): void {
  const fetch = api.fetch.bind(api);
  api.fetch = async (...call): Promise<APIResponse> => {
    const request = requestOf(call, pageURL);
    if (network.rulingOn(network.accessOf(request)) !== "send")
      throw new Error(`A hook's ${nameRequest(request)} may be a write, and was kept from the other side.`);
    return fetch(...call);
  };
}

/** While recording, and in a replay. A visit that is only repeated gets the first one's answers to what may be writes. */
export function recordOwnRequests(context: BrowserContext, network: Network, { visit }: JobTask): void {
  const fetch = context.request.fetch.bind(context.request);
  context.request.fetch = async (...call): Promise<APIResponse> => {
    const exchange = network.log.describe(requestOf(call, visit.url), "app");
    const { request } = exchange;
    const verdict = visit.isRepeat ? await network.guard(exchange) : (network.replayer?.answer(exchange) ?? "send");
    if (typeof verdict === "object") return asApiResponse(verdict, request.url, context);
    if (verdict !== "send") throw new Error(`A hook's ${nameRequest(request)} got no answer.`);
    const response = await fetch(...call);
    network.noteHookRequest(request, await replyIn(response));
    return response;
  };
}
