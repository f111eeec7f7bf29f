import {
  MOCK_BINDING,
  NEEDS_BINDING_MARK,
  type PageQuestion,
  type PageReply,
  type PageVerdict,
  type RuntimeSettings,
} from "../../common/page-messages.js";
import { sleep } from "./native.js";

type Ask = (question: PageQuestion) => Promise<PageVerdict>;

const CHUNK_BYTES = 8192;

const realFetch = window.fetch.bind(window);
// oxlint-disable-next-line no-console
const report = console.debug.bind(console);

/** Requests that wait for the thread's word, which no network event shows. */
export let questionsOpen = 0;

function hasServiceWorker(): boolean {
  return Boolean(navigator.serviceWorker?.controller);
}

/** Any other request reaches the network, where a scenario's own routes get their turn. */
export function mustAsk(url: string, { mockClues, changesLive }: RuntimeSettings): boolean {
  return (changesLive || hasServiceWorker()) && mockClues.some((clue) => url.includes(clue));
}

export function bytesOf({ body }: PageReply): Uint8Array<ArrayBuffer> {
  const text = atob(body);
  // With a mapping function instead, a large body would take seconds.
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

function toBase64(bytes: Uint8Array): string {
  const chunks: string[] = [];
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES)
    chunks.push(Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + CHUNK_BYTES)) as string);
  return btoa(chunks.join(""));
}

async function fetchReply(request: Request, isAnonymous: boolean): Promise<PageReply> {
  const headers = [...request.headers].filter(
    ([name]) => !isAnonymous || !/authorization|token|api-key|session/.test(name),
  );
  const response = await realFetch(request, { headers, credentials: isAnonymous ? "omit" : request.credentials });
  const body = toBase64(new Uint8Array(await response.arrayBuffer()));
  return {
    status: response.status,
    statusText: response.statusText,
    headers: Object.fromEntries(response.headers),
    body,
  };
}

/** The thread sets it up only once a page needs it, which most never do. */
async function binding(): Promise<Ask> {
  const bindings = window as unknown as Record<string, Ask | undefined>;
  if (!bindings[MOCK_BINDING]) report(NEEDS_BINDING_MARK);
  while (!bindings[MOCK_BINDING]) await sleep(5);
  return bindings[MOCK_BINDING];
}

export async function askThread(
  request: Request,
  type: "fetch" | "xhr",
): Promise<Exclude<PageVerdict, `fetch${string}`>> {
  questionsOpen++;
  try {
    const ask = await binding();
    const isText = /json|graphql|text|urlencoded/.test(request.headers.get("content-type") ?? "");
    const body = isText ? await request.clone().text() : undefined;
    const described = {
      url: request.url,
      method: request.method,
      headers: Object.fromEntries(request.headers),
      body,
      type,
    };
    const question = { request: described, mayAnswer: hasServiceWorker() };
    const verdict = await ask(question);
    if (verdict !== "fetch" && verdict !== "fetch-anonymously") return verdict;
    const real = await fetchReply(request, verdict === "fetch-anonymously").catch(() => undefined);
    return real ? ((await ask({ ...question, real })) as PageReply) : "abort";
  } finally {
    questionsOpen--;
  }
}
