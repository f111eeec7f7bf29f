// What only the page knows of its requests.
const MAX_REMEMBERED = 200;

/** By the page itself, and not by one of its workers. */
const own = new Set<string>();
/** A synchronous request stops the page until its answer, so it can be neither held nor changed. */
const blocking = new Set<string>();

let count = 0;

export function requestsMade(): number {
  return count;
}

function note(list: Set<string>, address: unknown): void {
  count++;
  list.add(
    address instanceof Request
      ? address.url
      : (URL.parse(String(address), self.document?.baseURI ?? location.href)?.href ?? ""),
  );
  const [oldest = ""] = list;
  if (list.size > MAX_REMEMBERED) list.delete(oldest);
}

export function watchOwnRequests(): void {
  self.fetch = new Proxy(self.fetch, {
    apply(fetch, scope, args: Parameters<typeof window.fetch>): Promise<Response> {
      note(own, args[0]);
      return fetch.apply(scope, args);
    },
  });
  // oxlint-disable-next-line typescript/unbound-method
  XMLHttpRequest.prototype.open = new Proxy(XMLHttpRequest.prototype.open, {
    apply(open, xhr, args: [string, string | URL, boolean?]): void {
      note(args.length > 2 && !args[2] ? blocking : own, args[1]);
      Reflect.apply(open, xhr, args);
    },
  });
}

export function listBlockingRequests(): string[] {
  return [...blocking];
}

/** Those of these addresses for which the page will never hear of an end. `orphans` were open when a worker ended. */
export function findAbandoned(orphans: string[]): string[] {
  return orphans.filter((url) => !own.has(url));
}
