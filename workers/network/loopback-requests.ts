// A hook's `page.request` and `route.fetch` are sent by Node, which the browser's rule for certificates does not reach.
import type { APIRequestContext, APIResponse, Request } from "playwright";
import { isLoopback } from "../../src/shared/certificates.js";
import { originOf } from "../../src/shared/urls.js";

type Options = NonNullable<Parameters<APIRequestContext["fetch"]>[1]>;

/** Playwright's own default. */
const MAX_REDIRECTS = 20;
const REDIRECTS = [301, 302, 303, 307, 308];

export function optionsOf(request: Request): Options {
  return { method: request.method(), headers: request.headers(), data: request.postDataBuffer() ?? undefined };
}

/** The request that follows a redirect, by the rules of the Fetch standard. */
function redirected(options: Options, status: number, isSameOrigin: boolean): Options {
  const { method = "GET", headers = {}, params: _params, data, form, multipart, ...rest } = options;
  const becomesGet = status === 303 ? !/^head$/i.test(method) : status < 303 && /^post$/i.test(method);
  const isKept = ([name]: [string, string]): boolean =>
    !/^(cookie|host)$/i.test(name) &&
    (isSameOrigin || !/^authorization$/i.test(name)) &&
    !(becomesGet && /^content-/i.test(name));
  return {
    ...rest,
    ...(!becomesGet && { method, data, form, multipart }),
    headers: Object.fromEntries(Object.entries(headers).filter(isKept)),
  };
}

/**
 * Accepts any certificate on loopback. Playwright would then accept any host that a redirect leads to, so each hop is
 * sent by itself. `send` makes the first, with the options that it is given on top of its own.
 */
export async function sendTrustingLoopback(
  api: APIRequestContext,
  url: string,
  options: Options,
  send: (more: Options) => Promise<APIResponse>,
): Promise<APIResponse> {
  if (!url.startsWith("https:") || !isLoopback(url) || options.ignoreHTTPSErrors !== undefined) return send({});
  const { maxRedirects = MAX_REDIRECTS } = options;
  const response = await send({ ignoreHTTPSErrors: true, maxRedirects: 0 });
  const { location } = response.headers();
  if (!location || !REDIRECTS.includes(response.status()) || maxRedirects === 0) return response;
  const next = new URL(location, response.url()).href;
  const onward = redirected(options, response.status(), originOf(next) === originOf(url));
  return api.fetch(next, { ...onward, maxRedirects: maxRedirects - 1 });
}

/** All the methods of `page.request` go through `fetch`. */
export function trustLoopback(api: APIRequestContext, pageURL: string): void {
  const fetch = api.fetch.bind(api);
  api.fetch = async (target, options = {}): Promise<APIResponse> => {
    const [url, given] =
      typeof target === "string" ? [new URL(target, pageURL).href, {}] : [target.url(), optionsOf(target)];
    return sendTrustingLoopback(api, url, { ...given, ...options }, (more) => fetch(target, { ...options, ...more }));
  };
}
