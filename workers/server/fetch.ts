import { unlessAborted } from "../../src/shared/time.js";
import type { PageReply, PageRequest } from "../common/page-messages.js";
import { sharedCache } from "./caches.js";
import { tellCell, visits, type BrowserRequest } from "./visit.js";

type Fetch = typeof fetch;

const CREDENTIALS = /authorization|cookie|token|api-key|session/;

/** Reads a body only where that does not use it up. */
async function describe(...[input, init]: Parameters<Fetch>): Promise<PageRequest> {
  const request = input instanceof Request ? input : undefined;
  const headers = Object.fromEntries(new Headers(init?.headers ?? request?.headers));
  const isText = request?.body && /json|graphql/.test(headers["content-type"] ?? "");
  const body = typeof init?.body === "string" ? init.body : isText ? await request.clone().text() : undefined;
  const url = input instanceof Request ? input.url : String(input);
  return { url, method: (init?.method ?? request?.method ?? "GET").toUpperCase(), headers, body, type: "fetch" };
}

function toResponse({ body, ...init }: PageReply, url: string): Response {
  return Object.defineProperty(new Response(body ? Buffer.from(body, "base64") : null, init), "url", { value: url });
}

/** Anything but JSON may be an endless stream, and is not read. */
async function toReply(response: Response): Promise<PageReply> {
  const { status, statusText } = response;
  const headers = Object.fromEntries(response.headers);
  const isJson = /^(application\/([\w.-]+\+)?json|text\/plain)\s*(;|$)/.test(headers["content-type"] ?? "");
  return {
    status,
    statusText,
    headers,
    body: isJson ? Buffer.from(await response.clone().arrayBuffer()).toString("base64") : "",
  };
}

async function fetchFor(visit: BrowserRequest, inner: Fetch, ...[input, init]: Parameters<Fetch>): Promise<Response> {
  const cache = sharedCache(visit.request);
  const request = await describe(input, init);
  const signal = init?.signal ?? (input instanceof Request ? input.signal : undefined);
  const ask = (real?: PageReply): ReturnType<typeof tellCell> =>
    tellCell(visit, { kind: "fetch", question: { request, mayAnswer: true, real }, cache });
  const verdict = await unlessAborted(signal, ask());
  visit.wasMocked ||= verdict !== "pass";
  if (verdict === "abort") throw new TypeError("fetch failed", { cause: new Error("A Statecraft mock aborted it.") });
  if (typeof verdict === "object") return toResponse(verdict, request.url);
  let outcome: number | string | undefined;
  try {
    const headers = Object.entries(request.headers).filter(([name]) => !CREDENTIALS.test(name));
    // Outside the visit, so that a copy of this wrapper beneath a framework's cache lets it through.
    const response = await visits.run(
      undefined,
      inner,
      input,
      verdict === "fetch-anonymously" ? { ...init, headers } : init,
    );
    outcome = response.status;
    const real = verdict === "pass" ? undefined : await toReply(response);
    const changed = real && (await ask(real));
    return typeof changed === "object" && changed.body !== real?.body ? toResponse(changed, request.url) : response;
  } catch (error) {
    // A framework throws from fetch for reasons of its own too. The network's errors are these two.
    const { name, message } = error as Error;
    if (name === "TypeError" || name === "TimeoutError") outcome = `on the server: ${message}`;
    throw error;
  } finally {
    void tellCell(visit, { kind: "done", request, outcome }).catch(() => {});
  }
}

const wrappers = new WeakSet<Fetch>();

function wrap(inner: Fetch): Fetch {
  if (typeof inner !== "function" || wrappers.has(inner)) return inner;
  const wrapper = new Proxy(inner, {
    apply(_inner, self, args: Parameters<Fetch>): Promise<Response> {
      const visit = visits.getStore();
      const isWebAddress = /^https?:/i.test(args[0] instanceof Request ? args[0].url : String(args[0]));
      return visit && isWebAddress ? fetchFor(visit, inner, ...args) : inner.apply(self, args);
    },
  });
  wrappers.add(wrapper);
  return wrapper;
}

/** An accessor keeps the wrapper outermost. Beneath Next.js's own patch, a mock would go into its data cache. */
export function wrapFetch(): void {
  let current = wrap(globalThis.fetch);
  Object.defineProperty(globalThis, "fetch", {
    configurable: true,
    enumerable: true,
    get: () => current,
    set(next: Fetch): void {
      current = wrap(next);
    },
  });
}
