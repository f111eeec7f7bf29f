// What only the page knows of its requests.
const MAX_REMEMBERED = 200;

/** By the page itself, and not by one of its workers. */
const own = new Set<string>();
/** A synchronous request stops the page until its answer, so it can be neither held nor changed. */
const blocking = new Set<string>();
/** The browser never reports that one of these has loaded. */
const sharedWorkerScripts = new Set<string>();

let count = 0;

export function requestsMade(): number {
  return count;
}

function note(list: Set<string>, address: unknown): void {
  count++;
  list.add(address instanceof Request ? address.url : (URL.parse(String(address), document.baseURI)?.href ?? ""));
  const [oldest = ""] = list;
  if (list.size > MAX_REMEMBERED) list.delete(oldest);
}

export function watchOwnRequests(): void {
  window.fetch = new Proxy(window.fetch, {
    apply(fetch, self, args: Parameters<typeof window.fetch>): Promise<Response> {
      note(own, args[0]);
      return fetch.apply(self, args);
    },
  });
  // oxlint-disable-next-line typescript/unbound-method
  XMLHttpRequest.prototype.open = new Proxy(XMLHttpRequest.prototype.open, {
    apply(open, xhr, args: [string, string | URL, boolean?]): void {
      note(args.length > 2 && !args[2] ? blocking : own, args[1]);
      Reflect.apply(open, xhr, args);
    },
  });
  window.SharedWorker = new Proxy(SharedWorker, {
    construct(native, args: [string | URL], subclass): SharedWorker {
      note(sharedWorkerScripts, args[0]);
      return Reflect.construct(native, args, subclass) as SharedWorker;
    },
  });
}

export function listBlockingRequests(): string[] {
  return [...blocking];
}

/** Those of these addresses for which the page will never hear of an end. `orphans` were open when a worker ended. */
export function findAbandoned(orphans: string[]): string[] {
  return [...sharedWorkerScripts, ...orphans.filter((url) => !own.has(url))];
}
