// What only the page knows of its requests.
import { REQUEST_FAILED_MARK } from "../../../common/page-messages.js";
import { realNow } from "../native.js";
import { expectAnswer } from "../time/clock.js";
import { keepOpenIfRecordedSo } from "./open-streams.js";

const MAX_REMEMBERED = 200;
/** By then the thread has heard of a request, if it ever will. */
const NEWS_MS = 1000;

const nativeFetch = self.fetch.bind(self);

/** By the page itself, and not by one of its workers. */
const own = new Set<string>();
/** A synchronous request stops the page until its answer, so it can be neither held nor changed. */
const blocking = new Set<string>();

/** Those on their way to the network, or on it. */
const unanswered = new Set<{ url: string; since: number }>();

let count = 0;
let isReplay = false;
let onFailure: ((url: string) => void) | undefined;

export function reportFailedRequests(): void {
  // oxlint-disable-next-line no-console
  const report = console.debug.bind(console);
  onFailure = (url): void => report(REQUEST_FAILED_MARK + url.replace(/#.*/, ""));
}

export function expectReplayedStreams(): void {
  isReplay = true;
}

export function requestsMade(): number {
  return count;
}

function urlOf(address: unknown): string {
  if (address instanceof Request) return address.url;
  return URL.parse(String(address), self.document?.baseURI ?? location.href)?.href ?? "";
}

function note(list: Set<string>, url: string): void {
  count++;
  list.add(url);
  const [oldest = ""] = list;
  if (list.size > MAX_REMEMBERED) list.delete(oldest);
}

/** Gives a function to call once it has its answer. */
function noteSent(url: string): () => void {
  const request = { url: url.replace(/#.*/, ""), since: realNow() };
  unanswered.add(request);
  return () => void unanswered.delete(request);
}

export function sendFetch(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const fetching = nativeFetch(input, init).finally(noteSent(urlOf(input)));
  if (onFailure) fetching.catch((error: unknown) => error instanceof TypeError && onFailure?.(urlOf(input)));
  return isReplay ? fetching.then(keepOpenIfRecordedSo) : fetching;
}

/** The one wrapper of `fetch`, which hands each call to `send`. */
export function watchOwnRequests(send = sendFetch): void {
  self.fetch = new Proxy(self.fetch, {
    apply(_fetch, _scope, args: Parameters<typeof window.fetch>): Promise<Response> {
      note(own, urlOf(args[0]));
      return send(...args).finally(expectAnswer());
    },
  });
  const urls = new WeakMap<XMLHttpRequest, string>();
  const { prototype } = XMLHttpRequest;
  // oxlint-disable typescript/unbound-method
  prototype.open = new Proxy(prototype.open, {
    apply(open, xhr: XMLHttpRequest, args: [string, string | URL, boolean?]): void {
      urls.set(xhr, urlOf(args[1]));
      note(args.length > 2 && !args[2] ? blocking : own, urlOf(args[1]));
      Reflect.apply(open, xhr, args);
    },
  });
  prototype.send = new Proxy(prototype.send, {
    apply(sendXhr, xhr: XMLHttpRequest, args): void {
      xhr.addEventListener("loadend", noteSent(urls.get(xhr) ?? ""), { once: true });
      if (onFailure) xhr.addEventListener("error", () => onFailure?.(urls.get(xhr) ?? ""), { once: true });
      xhr.addEventListener("readystatechange", expectAnswer(), { once: true, capture: true });
      Reflect.apply(sendXhr, xhr, args);
    },
  });
}

/** The thread hears of a request only once it has been intercepted, which may be after the page has said that it is calm. */
export function listJustSent(): string[] {
  return [...unanswered].flatMap(({ url, since }) =>
    realNow() - since < NEWS_MS && url.startsWith("http") ? url : [],
  );
}

export function listBlockingRequests(): string[] {
  return [...blocking];
}

/** Those of these addresses for which the page will never hear of an end. `orphans` were open when a worker ended. */
export function findAbandoned(orphans: string[]): string[] {
  return orphans.filter((url) => !own.has(url));
}
