/**
 * Next.js prefetches every link in sight, which is a third of a small page's requests, and never shows in its picture.
 * Only this kind is held: a navigation does not wait for it, as it does for the prefetches of older versions.
 */
export function holdPrefetches(): void {
  window.fetch = new Proxy(window.fetch, {
    apply(fetch, self, args: Parameters<typeof window.fetch>): Promise<Response> {
      const isPrefetch = "next-router-segment-prefetch" in Object(args[1]?.headers);
      return isPrefetch ? new Promise(() => {}) : fetch.apply(self, args);
    },
  });
}
