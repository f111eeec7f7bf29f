import type { Page, Request } from "playwright";
import type { PageRequest } from "../common/page-messages.js";
import { isPrefetch, operationsOf } from "../mocks/match.js";
import type { MockSet } from "../mocks/mock-set.js";
import { toPageRequest } from "../mocks/network.js";

const AWAITED_TYPES = ["fetch", "xhr", "script", "stylesheet", "document"];
const STREAM_TYPE = /event-stream|ndjson|json-?seq|jsonl|x-mixed-replace/;
const BACKGROUND_URL =
  /socket\.io|sockjs|signalr|transport=polling|\b(long-?)?poll\b|__vite_ping|webpack-hmr|\/(collect|beacon|telemetry|rum|track)\b|google-analytics|googletagmanager|doubleclick|sentry\.io|segment\.(io|com)|posthog|mixpanel|amplitude|datadoghq|hotjar|plausible|_vercel\//i;
/** How long an open body, a background image or a repeated request is taken to be finite. */
const PATIENCE_MS = { body: 2000, image: 1000, repeat: 1000 };
const MAX_REMEMBERED = 2000;

interface Flight {
  description: PageRequest;
  /** After this it counts as a stream or a long poll. */
  giveUpAt: number;
}

export function isData({ type }: PageRequest): boolean {
  return type === "fetch" || type === "xhr";
}

export function isBackground(request: PageRequest): boolean {
  return isPrefetch(request) || BACKGROUND_URL.test(request.url.replace(/\?(?!.*transport=).*/, ""));
}

/** The same for each round of a poll, which often carries the time. */
function repeatKey({ method, url, body = "" }: PageRequest): string {
  return `${method} ${url} ${body.slice(0, 500)}`.replace(/\d{10,}|0\.\d+/g, "");
}

/** Knows which of a page's requests are still worth waiting for. */
export class RequestLog {
  /** Grows whenever such a request starts or ends. */
  activity = 0;
  readonly dataRequests = new Set<string>();
  readonly failedImages = new Set<string>();
  /** The paths, with their queries, of requests whose answers wait for a fetch that is held on the server. */
  readonly heldOnServer = new Set<string>();
  readonly #unfinished = new Set<Request>();
  readonly #flights = new Map<Request, Flight>();
  readonly #completions = new Map<string, number>();
  readonly #heldByScenario = new WeakSet<Request>();

  constructor(page: Page, mocks: MockSet, isNoise: (text: string) => boolean) {
    page.on("request", (request) => {
      this.#unfinished.add(request);
      const description = toPageRequest(request);
      if (isBackground(description) || isNoise(description.url) || request.frame() !== page.mainFrame()) return;
      if (isData(description) && this.dataRequests.size < MAX_REMEMBERED) this.#remember(description);
      if (!mocks.holds(description)) this.#start(request, description);
    });
    page.on("response", (response) => {
      if (response.status() >= 400) this.#noteFailure(response.request());
      const flight = this.#flights.get(response.request());
      if (!flight || !isData(flight.description)) return;
      const isOver = response.status() >= 400 || STREAM_TYPE.test(response.headers()["content-type"] ?? "");
      if (isOver) this.#end(response.request());
      else flight.giveUpAt = performance.now() + PATIENCE_MS.body;
    });
    page.on("requestfinished", (request) => this.#end(request));
    page.on("requestfailed", (request) => {
      this.#noteFailure(request);
      this.#end(request);
    });
  }

  get pending(): PageRequest[] {
    const now = performance.now();
    return [...this.#flights]
      .filter(([request, { giveUpAt }]) => giveUpAt > now && !this.#heldByScenario.has(request))
      .map(([, flight]) => flight.description)
      .filter(({ url }) => !this.heldOnServer.has(url.replace(/^\w+:\/\/[^/]*/, "")));
  }

  get isScenarioHolding(): boolean {
    return [...this.#flights.keys()].some((request) => this.#heldByScenario.has(request));
  }

  /** Names what holds a gate up, among the requests of these resource types. */
  describeUnfinished(types: string[]): string {
    const urls = [...this.#unfinished]
      .filter((request) => types.includes(request.resourceType()))
      .map((request) => request.url());
    return urls.length > 0 ? ` (still loading: ${urls.slice(0, 3).join(" , ")} )` : "";
  }

  setHeldByScenario(request: Request, isHeld: boolean): void {
    if (isHeld) this.#heldByScenario.add(request);
    else this.#heldByScenario.delete(request);
  }

  /** A new document takes the old one's requests with it, and Playwright says nothing of them. */
  forgetDocument(): void {
    this.#flights.clear();
    this.#completions.clear();
  }

  #noteFailure(request: Request): void {
    if (request.resourceType() === "image" && this.failedImages.size < MAX_REMEMBERED)
      this.failedImages.add(request.url());
  }

  #remember(request: PageRequest): void {
    const names = operationsOf(request).flatMap(({ name }) => name ?? []);
    this.dataRequests.add([request.method, request.url.slice(0, 200), ...names].join(" "));
  }

  #start(request: Request, description: PageRequest): void {
    const isImage = description.type === "image";
    const repeats = this.#completions.get(repeatKey(description)) ?? 0;
    if (repeats >= 2 || !(isImage || AWAITED_TYPES.includes(description.type))) return;
    const patience = isImage ? PATIENCE_MS.image : repeats > 0 ? PATIENCE_MS.repeat : Infinity;
    this.#flights.set(request, { description, giveUpAt: performance.now() + patience });
    if (!isImage) this.activity++;
  }

  #end(request: Request): void {
    this.#unfinished.delete(request);
    const flight = this.#flights.get(request);
    if (!flight) return;
    this.#flights.delete(request);
    if (flight.description.type !== "image") this.activity++;
    const key = repeatKey(flight.description);
    if (this.#completions.size < MAX_REMEMBERED) this.#completions.set(key, (this.#completions.get(key) ?? 0) + 1);
  }
}
