// A synchronous request stops the page until its answer, so it can be neither held nor changed.
const MAX_REMEMBERED = 200;

const blockingRequests = new Set<string>();

export function watchBlockingRequests(): void {
  // oxlint-disable-next-line typescript/unbound-method
  XMLHttpRequest.prototype.open = new Proxy(XMLHttpRequest.prototype.open, {
    apply(open, xhr, args: [string, string | URL, boolean?]): void {
      Reflect.apply(open, xhr, args);
      if (args.length > 2 && !args[2] && blockingRequests.size < MAX_REMEMBERED)
        blockingRequests.add(new URL(args[1], document.baseURI).href);
    },
  });
}

export function listBlockingRequests(): string[] {
  return [...blockingRequests];
}
