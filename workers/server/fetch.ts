import type { PageRequest } from "../common/page-messages.js";
import { exchangeFor } from "./exchange.js";
import { visits, type BrowserRequest } from "./visit.js";

type Fetch = typeof fetch;

/** Reads a body only where that does not use it up. */
async function describe(...[input, init]: Parameters<Fetch>): Promise<PageRequest> {
  const request = input instanceof Request ? input : undefined;
  const headers = Object.fromEntries(new Headers(init?.headers ?? request?.headers));
  const isText = request?.body && /json|graphql/.test(headers["content-type"] ?? "");
  const body = typeof init?.body === "string" ? init.body : isText ? await request.clone().text() : undefined;
  const url = input instanceof Request ? input.url : String(input);
  return { url, method: (init?.method ?? request?.method ?? "GET").toUpperCase(), headers, body, type: "fetch" };
}

async function fetchFor(visit: BrowserRequest, inner: Fetch, ...[input, init]: Parameters<Fetch>): Promise<Response> {
  const signal = init?.signal ?? (input instanceof Request ? input.signal : undefined);
  return exchangeFor(visit, describe(input, init), signal, (changed) => {
    if (!changed) return inner(input, init);
    const { url, method, headers, body } = changed;
    return inner(url, { ...init, method, headers, body, signal });
  });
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
