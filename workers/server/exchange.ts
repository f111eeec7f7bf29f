// One request of the server's, from asking its cell to the answer. Every client that can be intercepted comes here.
import { LIMITS } from "../../src/shared/limits.js";
import { unlessAborted } from "../../src/shared/time.js";
import { isFetchOrder, type FetchOrder, type PageReply, type PageRequest } from "../common/page-messages.js";
import { sharedCache } from "./caches.js";
import { tellCell, visits, type BrowserRequest } from "./visit.js";

/** Makes the real request: as the app made it, or else as given. */
type Send = (changed: PageRequest | undefined) => Promise<Response>;

const CREDENTIALS = /authorization|cookie|token|api-key|session/;
const FINITE_TYPE = /^(application\/([\w.-]+\+)?json|text\/(plain|markdown|html))\s*(;|$)/;

function toResponse({ body, ...init }: PageReply, url: string): Response {
  return Object.defineProperty(new Response(body ? Buffer.from(body, "base64") : null, init), "url", { value: url });
}

/** Any other type may be an endless stream, and is not read. */
async function toReply(response: Response, { headers: sent }: PageRequest): Promise<PageReply> {
  const { status, statusText } = response;
  const headers = Object.fromEntries(response.headers);
  const isFinite =
    FINITE_TYPE.test(headers["content-type"] ?? "") ||
    "trpc-accept" in sent ||
    Number(headers["content-length"]) <= LIMITS.dataFileBytes;
  const body = isFinite ? Buffer.from(await response.clone().arrayBuffer()).toString("base64") : "";
  return { status, statusText, headers, body };
}

function asOrdered(request: PageRequest, { instead, isAnonymous }: FetchOrder): PageRequest | undefined {
  if (!instead && !isAnonymous) return undefined;
  const isKept = ([name]: [string, string]): boolean =>
    name !== "content-length" && !(isAnonymous && CREDENTIALS.test(name));
  return { ...(instead ?? request), headers: Object.fromEntries(Object.entries(request.headers).filter(isKept)) };
}

export async function exchangeFor(
  visit: BrowserRequest,
  describing: Promise<PageRequest>,
  signal: AbortSignal | undefined,
  send: Send,
): Promise<Response> {
  const cache = sharedCache(visit.request);
  const request = await describing;
  const ask = (real?: PageReply): ReturnType<typeof tellCell> =>
    tellCell(visit, { kind: "fetch", question: { request, mayAnswer: true, real }, cache });
  const verdict = await unlessAborted(signal, ask());
  visit.wasMocked ||= verdict !== "pass";
  if (verdict === "abort") throw new TypeError("fetch failed", { cause: new Error("A Statecraft mock aborted it.") });
  if (typeof verdict === "object" && !isFetchOrder(verdict)) return toResponse(verdict, request.url);
  const order = isFetchOrder(verdict) ? verdict : undefined;
  let outcome: number | string | undefined;
  try {
    // Outside the visit, so that a copy of this wrapper beneath a framework's cache lets it through.
    const response = await visits.run(undefined, send, order && asOrdered(request, order));
    outcome = response.status;
    const real = order && (await toReply(response, request));
    const changed = real && (await ask(real));
    const isChanged = typeof changed === "object" && !isFetchOrder(changed) && changed.body !== real?.body;
    return isChanged ? toResponse(changed, request.url) : response;
  } catch (error) {
    // A framework throws from fetch for reasons of its own too. The network's errors are these.
    const { name, message, code } = error as NodeJS.ErrnoException;
    if (name === "TypeError" || name === "TimeoutError" || code?.startsWith?.("E"))
      outcome = `on the server: ${message}`;
    throw error;
  } finally {
    void tellCell(visit, { kind: "done", request, outcome }).catch(() => {});
  }
}
