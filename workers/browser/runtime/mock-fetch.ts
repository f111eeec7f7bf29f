import type { PageReply, RuntimeSettings } from "../../common/page-messages.js";
import { askThread, bytesOf, mustAsk } from "./ask-thread.js";

function untilAborted(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
}

function bodyOf(reply: PageReply): BodyInit | null {
  if (reply.staysOpen) return new ReadableStream({ start: (stream) => stream.enqueue(bytesOf(reply)) });
  return reply.body ? bytesOf(reply) : null;
}

export function mockFetch(settings: RuntimeSettings): void {
  const realFetch = window.fetch.bind(window);

  async function answer(input: RequestInfo | URL, init: RequestInit | undefined): Promise<Response> {
    const request = new Request(input, init);
    const verdict = await askThread(request, "fetch");
    request.signal.throwIfAborted();
    if (verdict === "pass") return realFetch(request);
    if (verdict === "hold") return untilAborted(request.signal);
    if (verdict === "abort") throw new TypeError("Failed to fetch");
    const response = verdict instanceof Response ? verdict : new Response(bodyOf(verdict), verdict);
    return Object.defineProperty(response, "url", { value: request.url });
  }

  window.fetch = (input, init) => {
    const url = input instanceof Request ? input.url : URL.parse(input, document.baseURI)?.href;
    return url && mustAsk(url, settings) ? answer(input, init) : realFetch(input, init);
  };
}
