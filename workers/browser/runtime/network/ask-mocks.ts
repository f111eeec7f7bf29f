import {
  isFetchOrder,
  type FetchOrder,
  type PageReply,
  type PageRequest,
  type PageVerdict,
  type RuntimeSettings,
} from "../../../common/page-messages.js";
import { sendFetch } from "./own-requests.js";
import { withThread } from "./thread.js";

const CHUNK_BYTES = 8192;

function hasServiceWorker(): boolean {
  return Boolean(navigator.serviceWorker?.controller);
}

/** Any other request reaches the network, where a scenario's own routes get their turn. */
export function mustAsk(url: string, { mockClues, changesLive }: RuntimeSettings): boolean {
  return (changesLive || hasServiceWorker()) && mockClues.some((clue) => url.includes(clue));
}

export function bytesOf({ body }: Pick<PageReply, "body">): Uint8Array<ArrayBuffer> {
  const text = atob(body);
  // With a mapping function instead, a large body would take seconds.
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

export function toBase64(bytes: Uint8Array): string {
  const chunks: string[] = [];
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES)
    chunks.push(Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + CHUNK_BYTES)) as string);
  return btoa(chunks.join(""));
}

function fetchAsOrdered(request: Request, { instead, isAnonymous }: FetchOrder): Promise<Response> {
  const { method, signal, mode, cache } = request;
  const headers = [...request.headers].filter(
    ([name]) => !isAnonymous || !/authorization|token|api-key|session/.test(name),
  );
  const init = { headers, credentials: isAnonymous ? "omit" : request.credentials };
  if (!instead) return sendFetch(request, init);
  return sendFetch(instead.url, { ...init, method, signal, mode, cache, body: instead.body });
}

async function toReply(response: Response): Promise<PageReply> {
  const { status, statusText } = response;
  const body = toBase64(new Uint8Array(await response.arrayBuffer()));
  return { status, statusText, headers: Object.fromEntries(response.headers), body };
}

/** Hands the thread whole lines, or whole events, as they arrive. */
function changeStream(response: Response, request: PageRequest): Response {
  const isEvents = response.headers.get("content-type")?.includes("event-stream");
  const ends = isEvents ? ["\n\n", "\r\n\r\n"] : ["\n"];
  let rest = "";
  const pass = async (messages: string, out: TransformStreamDefaultController<string>): Promise<void> => {
    if (messages) out.enqueue(await withThread((ask) => ask({ request, messages })));
  };
  const changing = new TransformStream<string, string>({
    transform(chunk, out) {
      const text = rest + chunk;
      const cut = Math.max(...ends.map((end) => (text.includes(end) ? text.lastIndexOf(end) + end.length : 0)));
      rest = text.slice(cut);
      return pass(text.slice(0, cut), out);
    },
    flush: (out) => pass(rest, out),
  });
  const body = response.body?.pipeThrough(new TextDecoderStream()).pipeThrough(changing);
  return new Response(body?.pipeThrough(new TextEncoderStream()), response);
}

/** Only fetch gets a `Response`, which is a stream that is changed as it flows. */
export async function askMocks(
  request: Request,
  type: "fetch" | "xhr",
): Promise<Exclude<PageVerdict, FetchOrder> | Response> {
  const { url, method } = request;
  const described: PageRequest = { url, method, headers: Object.fromEntries(request.headers), body: undefined, type };
  const question = { request: described, mayAnswer: hasServiceWorker() };
  const verdict = await withThread(async (ask) => {
    if (/json|graphql|text|urlencoded/.test(described.headers["content-type"] ?? ""))
      described.body = await request.clone().text();
    return ask(question);
  });
  if (!isFetchOrder(verdict)) return verdict;
  // The thread sees this request as it sees any other, and knows whether to wait for it.
  const response = await fetchAsOrdered(request, verdict).catch(() => undefined);
  if (response?.ok && verdict.isStream && type === "fetch") return changeStream(response, described);
  return withThread(async (ask) => {
    const real = response && (await toReply(response).catch(() => undefined));
    return real ? ((await ask({ ...question, real })) as PageReply) : "abort";
  });
}
