import type { Frame, Page, Request, Worker } from "playwright";
import { withoutQuery } from "../../src/shared/urls.js";
import type { PageRequest, PageView } from "../common/page-messages.js";
import { isCancellation } from "../driver/network-errors.js";
import { operationsOf } from "../mocks/codecs/all.js";
import { isPrefetch } from "../mocks/match.js";
import type { MockSet } from "../mocks/mock-set.js";
import { toPageRequest } from "../mocks/network.js";
import { isBackground, isData, mayHang, repeatKey } from "./request-kinds.js";

const AWAITED_TYPES = ["fetch", "xhr", "script", "stylesheet", "document"];
const STREAM_TYPE = /event-stream|ndjson|json-?seq|jsonl|x-mixed-replace/;
/** How long an open body, a background image, a repeated request or a long poll is taken to be finite. */
const PATIENCE_MS = { body: 2000, image: 1000, repeat: 1000, longPoll: 1000 };

const MAX_REMEMBERED = 2000;

interface Flight {
  description: PageRequest;
  /** After this it counts as a stream or a long poll. */
  giveUpAt: number;
  /** It is no repeat and no long poll, so the page may well be waiting for it. */
  isFirst: boolean;
}

/** Knows which of a page's requests are still worth waiting for. */
export class RequestLog {
  /** Grows whenever such a request starts or ends. */
  activity = 0;
  /** Grows whenever any data request starts, polls included. */
  dataActivity = 0;
  readonly dataRequests = new Set<string>();
  /** The addresses of requests that were open when a worker ended. */
  orphans: string[] = [];
  readonly failedImages = new Set<string>();
  readonly failedStylesheets = new Set<string>();
  /** The paths, with their queries, of requests whose answers wait for a fetch that is held on the server. */
  readonly heldOnServer = new Set<string>();
  readonly #unfinished = new Set<Request>();
  /** Also those that are not waited for, apart from streams and those that a mock holds. */
  readonly #openData = new Map<Request, PageRequest>();
  readonly #flights = new Map<Request, Flight>();
  /** By `repeatKey`, and by address alone. */
  readonly #completions = new Map<string, number>();
  readonly #answered = new Set<string>();
  readonly #heldByScenario = new WeakSet<Request>();

  constructor(page: Page, mocks: MockSet, isNoise: (text: string) => boolean, longPolls: string[]) {
    const noteFailure = (request: Request): void => {
      if (request.serviceWorker()) return;
      const [type, url] = [request.resourceType(), request.url()];
      const isCancelled = isCancellation(request.failure()?.errorText ?? "");
      if (type === "image" && this.failedImages.size < MAX_REMEMBERED) this.failedImages.add(url);
      if (type === "stylesheet" && !isCancelled && !isNoise(url) && !mocks.causedFailureOf(url))
        this.failedStylesheets.add(url);
    };
    const context = page.context();
    const onRequest = (request: Request): void => {
      this.#unfinished.add(request);
      const description = toPageRequest(request);
      if (isPrefetch(description) || isNoise(description.url)) return;
      const isHeld = mocks.holdsOutgoing(description);
      mocks.noteRequest(description);
      // The page has its data by now, and only asks to be told of changes.
      const address = withoutQuery(description.url);
      const asksForNews =
        this.#answered.has(address) && mayHang(description, true) && !this.#completions.has(repeatKey(description));
      const isWatching = asksForNews || longPolls.includes(address);
      if (isData(description) && !isHeld && !isWatching) this.#openData.set(request, description);
      if (isBackground(description)) return;
      if (isData(description) || description.type === "eventsource") this.#remember(description);
      if (!isHeld) this.#start(request, description, isWatching);
    };
    page.on("request", onRequest);
    // A service worker's requests are the context's, and not the page's.
    context.on("request", (request) => request.serviceWorker() && isData(toPageRequest(request)) && onRequest(request));
    for (const event of ["framedetached", "framenavigated"] as "framedetached"[])
      page.on(event, (frame) => frame !== page.mainFrame() && this.#forgetFrame(frame));
    page.on("worker", (worker) => this.#watchWorker(worker));
    page.on("websocket", (socket) => this.dataRequests.add(`WebSocket ${socket.url().slice(0, 200)}`));
    context.on("response", (response) => {
      const request = response.request();
      const type = response.headers()["content-type"] ?? "";
      if (response.status() >= 400) noteFailure(request);
      if (!this.#openData.has(request)) return;
      if (response.status() >= 400 || STREAM_TYPE.test(type)) return this.#end(request);
      const flight = this.#flights.get(request);
      // XHR always reads to the end. What fetch does with a body, only the page can tell.
      const isAwaited = flight?.isFirst && flight.description.type === "xhr" && type.includes("json");
      if (flight && !isAwaited) flight.giveUpAt = performance.now() + PATIENCE_MS.body;
    });
    context.on("requestfinished", (request) => this.#end(request));
    context.on("requestfailed", (request) => {
      noteFailure(request);
      this.#end(request);
    });
  }

  /** `bodiesBeingRead` has the addresses of responses whose whole body the page waits for. */
  pending({ bodiesBeingRead, abandoned, isPrecaching }: PageView): PageRequest[] {
    for (const request of this.#unfinished) if (abandoned.includes(request.url())) this.#end(request);
    const now = performance.now();
    const isAwaited = ({ giveUpAt, isFirst, description }: Flight): boolean =>
      giveUpAt > now || (isFirst && bodiesBeingRead.includes(description.url));
    return [...this.#flights]
      .filter(
        ([request, flight]) =>
          isAwaited(flight) && !this.#isHeld(request) && !(isPrecaching && request.serviceWorker()),
      )
      .map(([, flight]) => flight.description);
  }

  /** Every data request that may still bring the page something, whatever it is called. */
  get open(): PageRequest[] {
    return [...this.#openData].filter(([request]) => !this.#isHeld(request)).map(([, description]) => description);
  }

  get isScenarioHolding(): boolean {
    return [...this.#flights.keys(), ...this.#openData.keys()].some((request) => this.#heldByScenario.has(request));
  }

  /** Names what holds a gate up, among the requests of these resource types. */
  describeUnfinished(types: string[]): string {
    const urls = [...this.#unfinished]
      .filter((request) => types.includes(request.resourceType()))
      .map((request) => request.url());
    return urls.length > 0 ? ` (still loading: ${urls.slice(0, 3).join(" , ")} )` : "";
  }

  isHeldByScenario(request: Request): boolean {
    return this.#heldByScenario.has(request);
  }

  setHeldByScenario(request: Request, isHeld: boolean): void {
    if (isHeld) this.#heldByScenario.add(request);
    else this.#heldByScenario.delete(request);
  }

  /** A new document takes the old one's requests with it, and Playwright says nothing of them. */
  forgetDocument(): void {
    this.#flights.clear();
    this.#openData.clear();
    this.#completions.clear();
    this.#answered.clear();
  }

  /** A request ends with the worker that made it. Playwright says nothing of that, nor whose a request is. */
  #watchWorker(worker: Worker): void {
    worker.on("close", () => {
      const mayBeIts = (request: Request): boolean =>
        (!request.serviceWorker() && /fetch|xhr/.test(request.resourceType())) ||
        [request.url(), request.headers().referer].includes(worker.url());
      this.orphans = [...this.#unfinished].filter(mayBeIts).map((request) => request.url());
    });
  }

  /** A frame that goes, or moves on, takes its requests with it. */
  #forgetFrame(frame: Frame): void {
    for (const request of this.#unfinished)
      if (!request.serviceWorker() && request.frame() === frame && !request.isNavigationRequest()) this.#end(request);
  }

  #isHeld(request: Request): boolean {
    return this.#heldByScenario.has(request) || this.heldOnServer.has(request.url().replace(/^\w+:\/\/[^/]*/, ""));
  }

  #remember(request: PageRequest): void {
    this.dataActivity++;
    if (this.dataRequests.size >= MAX_REMEMBERED) return;
    const names = operationsOf(request);
    this.dataRequests.add([request.method, request.url.slice(0, 200), ...names].join(" "));
  }

  #start(request: Request, description: PageRequest, isWatching: boolean): void {
    const isImage = description.type === "image";
    const repeats = this.#completions.get(repeatKey(description)) ?? 0;
    if (repeats >= 2 || !(isImage || AWAITED_TYPES.includes(description.type))) return;
    const kind = isImage
      ? "image"
      : repeats > 0
        ? "repeat"
        : isData(description) && (isWatching || mayHang(description, false))
          ? "longPoll"
          : undefined;
    const giveUpAt = kind ? performance.now() + PATIENCE_MS[kind] : Infinity;
    this.#flights.set(request, { description, giveUpAt, isFirst: !kind });
    if (!isImage && !request.serviceWorker()) this.activity++;
  }

  #end(request: Request): void {
    this.#unfinished.delete(request);
    this.#openData.delete(request);
    const flight = this.#flights.get(request);
    if (!flight) return;
    this.#flights.delete(request);
    if (flight.description.type !== "image") this.activity++;
    const key = repeatKey(flight.description);
    if (this.#answered.size < MAX_REMEMBERED) this.#answered.add(withoutQuery(flight.description.url));
    if (this.#completions.size < MAX_REMEMBERED) this.#completions.set(key, (this.#completions.get(key) ?? 0) + 1);
  }
}
