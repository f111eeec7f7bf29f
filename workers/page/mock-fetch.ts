import { MOCK_BINDING, type PageReply, type PageVerdict } from "./protocol.js";

/** Without a service worker the request reaches the network, where a scenario's own routes get their turn. */
export function mayBeMocked(url: string, clues: string[]): boolean {
  return Boolean(navigator.serviceWorker?.controller) && clues.some((clue) => url.includes(clue));
}

export async function askThread(request: Request, type: "fetch" | "xhr"): Promise<PageVerdict> {
  const ask = (window as unknown as Record<string, (request: unknown) => Promise<PageVerdict>>)[MOCK_BINDING];
  const isText = /json|graphql|text|urlencoded/.test(request.headers.get("content-type") ?? "");
  const body = isText ? await request.clone().text() : undefined;
  return (
    ask?.({ url: request.url, method: request.method, headers: Object.fromEntries(request.headers), body, type }) ??
    "pass"
  );
}

export function bytesOf({ body }: PageReply): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(body), (character) => character.charCodeAt(0));
}

function untilAborted(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
}

export function mockFetch(clues: string[]): void {
  const realFetch = window.fetch.bind(window);

  async function answer(input: RequestInfo | URL, init: RequestInit | undefined): Promise<Response> {
    const request = new Request(input, init);
    const verdict = await askThread(request, "fetch");
    request.signal.throwIfAborted();
    if (verdict === "pass") return realFetch(request);
    if (verdict === "hold") return untilAborted(request.signal);
    if (verdict === "abort") throw new TypeError("Failed to fetch");
    const response = new Response(verdict.body ? bytesOf(verdict) : null, verdict);
    return Object.defineProperty(response, "url", { value: request.url });
  }

  window.fetch = (input, init) => {
    const url = input instanceof Request ? input.url : URL.parse(input, document.baseURI)?.href;
    return url && mayBeMocked(url, clues) ? answer(input, init) : realFetch(input, init);
  };
}
