// What becomes of a call to `fetch` in one of the app's own documents.
import type { PageReply, RuntimeSettings } from "../../../common/page-messages.js";
import { askMocks, bytesOf, mustAsk } from "./ask-mocks.js";
import { sendFetch } from "./own-requests.js";
import { copyIfStream } from "./streams.js";

function untilAborted(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
}

function bodyOf(reply: PageReply): BodyInit | null {
  if (reply.staysOpen) return new ReadableStream({ start: (stream) => stream.enqueue(bytesOf(reply)) });
  return reply.body ? bytesOf(reply) : null;
}

/**
 * Next.js prefetches every link in sight, which is a third of a small page's requests, and never shows in its picture.
 * Only this kind is held: a navigation does not wait for it, as it does for the prefetches of older versions.
 */
function isHeldPrefetch(init: RequestInit | undefined): boolean {
  return "next-router-segment-prefetch" in Object(init?.headers);
}

export function appsFetch(settings: RuntimeSettings): typeof fetch {
  async function answer(input: RequestInfo | URL, init: RequestInit | undefined): Promise<Response> {
    const request = new Request(input, init);
    const verdict = await askMocks(request, "fetch");
    request.signal.throwIfAborted();
    if (verdict === "pass") return sendFetch(request);
    if (verdict === "hold") return untilAborted(request.signal);
    if (verdict === "abort") throw new TypeError("Failed to fetch");
    const response = verdict instanceof Response ? verdict : new Response(bodyOf(verdict), verdict);
    return Object.defineProperty(response, "url", { value: request.url });
  }

  return (input, init) => {
    if (isHeldPrefetch(init)) return new Promise(() => {});
    const url = input instanceof Request ? input.url : URL.parse(input, document.baseURI)?.href;
    const fetching = url && mustAsk(url, settings) ? answer(input, init) : sendFetch(input, init);
    return settings.copiesStreams && window === window.top ? fetching.then(copyIfStream) : fetching;
  };
}
