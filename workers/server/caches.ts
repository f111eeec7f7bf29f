// Tells when a fetch would fill one of Next.js's shared caches, which would keep a mocked answer for later visitors.
import { AsyncLocalStorage } from "node:async_hooks";
import type { IncomingMessage } from "node:http";

interface NextStore {
  type?: string;
  phase?: string;
  isStaticGeneration?: boolean;
  isUnstableCacheCallback?: boolean;
}

interface NextRequestMeta {
  match?: { definition?: { kind?: string; pathname?: string } };
  incrementalCache?: {
    dev?: boolean;
    prerenderManifest?: Record<"routes" | "dynamicRoutes", Record<string, unknown> | undefined>;
  };
}

const PRERENDER = "a page that Next.js prerenders (static or ISR)";
const storages = new Set<AsyncLocalStorage<NextStore | undefined>>();

/** Next.js says what it is rendering only in async storages of its own, so each is noted when it is first used. */
export function watchNextStorages(): void {
  // oxlint-disable-next-line typescript/unbound-method
  AsyncLocalStorage.prototype.run = new Proxy(AsyncLocalStorage.prototype.run, {
    apply(run, storage: AsyncLocalStorage<NextStore | undefined>, args: unknown[]): unknown {
      const [store] = args;
      const isNexts =
        typeof store === "object" &&
        store !== null &&
        ("isStaticGeneration" in store || ("phase" in store && "type" in store));
      if (isNexts) storages.add(storage);
      return Reflect.apply(run, storage, args);
    },
  });
}

function cacheOf({ type = "request", isStaticGeneration, isUnstableCacheCallback }: NextStore): string | undefined {
  if (type === "unstable-cache" || isUnstableCacheCallback) return "unstable_cache";
  if (type.endsWith("cache")) return '"use cache"';
  // A kind of work that is not known to be one visitor's is taken to be shared.
  return type !== "request" || isStaticGeneration ? PRERENDER : undefined;
}

/** The Pages Router runs getStaticProps in no storage. */
function isStaticPage(request: IncomingMessage): boolean {
  const { match, incrementalCache } =
    (request as unknown as Record<symbol, NextRequestMeta | undefined>)[Symbol.for("NextInternalRequestMeta")] ?? {};
  const { kind, pathname } = match?.definition ?? {};
  if (kind !== "PAGES" || incrementalCache?.dev) return false;
  const { routes, dynamicRoutes } = incrementalCache?.prerenderManifest ?? {};
  // With locales, each is listed behind its own prefix.
  return Object.keys({ ...routes, ...dynamicRoutes }).some(
    (route) => route === pathname || (route.replace(/^\/[a-z]{2,3}(-\w+)*(?=\/|$)/, "") || "/") === pathname,
  );
}

export function sharedCache(request: IncomingMessage): string | undefined {
  const caches = [...storages].flatMap((storage) => cacheOf(storage.getStore() ?? {}) ?? []);
  return caches.find((cache) => cache !== PRERENDER) ?? caches[0] ?? (isStaticPage(request) ? PRERENDER : undefined);
}
