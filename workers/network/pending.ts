// Reads the log for readiness: which of a page's requests are still worth waiting for.
import { withoutQuery } from "../../src/shared/urls.js";
import { STREAM_TYPE, type PageRequest, type PageView } from "../common/page-messages.js";
import { isPrefetch } from "../mocks/match.js";
import { isBackground, isData, mayHang, repeatKey } from "./kinds.js";
import type { Exchange, NetworkLog } from "./log.js";

const AWAITED_TYPES = ["fetch", "xhr", "script", "stylesheet", "document", "image"];
/** How long an open body, a background image, a repeated request or a long poll is taken to be finite. */
const PATIENCE_MS = { body: 2000, image: 1000, repeat: 1000, longPoll: 1000 };
const MAX_REMEMBERED = 2000;
/** A page that retries more often will never give up. */
const MAX_RETRIES = 20;

interface Flight {
  /** After this it counts as a stream or a long poll. */
  giveUpAt: number;
  /** It is no repeat and no long poll, so the page may well be waiting for it. */
  isFirst: boolean;
}

export class PendingRequests {
  /** Grows whenever a request that is waited for starts or ends. */
  activity = 0;
  /** Grows whenever any data request starts, polls included. */
  dataActivity = 0;
  readonly #log: NetworkLog;
  readonly #isNoise: (text: string) => boolean;
  readonly #longPolls: string[];
  /** Also those that are not waited for, apart from streams. */
  readonly #openData = new Set<Exchange>();
  readonly #flights = new Map<Exchange, Flight>();
  /** By `repeatKey`. */
  readonly #completions = new Map<string, number>();
  /** By `repeatKey`, those whose last answer was a mocked failure. */
  readonly #failed = new Set<string>();
  /** By address. */
  readonly #answered = new Set<string>();

  constructor(log: NetworkLog, isNoise: (text: string) => boolean, longPolls: string[]) {
    [this.#log, this.#isNoise, this.#longPolls] = [log, isNoise, longPolls];
    for (const event of ["start", "resume"] as const) log.on(event, (exchange) => this.#start(exchange));
    log.on("answer", (exchange) => this.#noteAnswer(exchange));
    for (const event of ["end", "abandon"] as const) log.on(event, (exchange) => this.#end(exchange));
    log.on("document", () => {
      for (const store of [this.#flights, this.#openData, this.#completions, this.#failed, this.#answered])
        store.clear();
    });
  }

  /** `bodiesBeingRead` has the addresses of responses whose whole body the page waits for. */
  awaited({ bodiesBeingRead, justSent, abandoned, isPrecaching }: PageView): Exchange[] {
    for (const exchange of this.#log.open) if (abandoned.includes(exchange.request.url)) this.#log.abandon(exchange);
    const now = performance.now();
    const logged = new Set([...abandoned, ...Array.from(this.#log.open, ({ request }) => request.url)]);
    const unheard = justSent
      .filter((url) => !logged.has(url))
      .map((url) => this.#log.describe({ url, method: "GET", headers: {}, body: undefined, type: "fetch" }, "app"))
      .filter(({ request }) => !this.#isNoise(request.url) && this.#countRepeats(request) < 2);
    const flying = [...this.#flights].flatMap(([exchange, { giveUpAt, isFirst }]) => {
      const isAwaited = giveUpAt > now || (isFirst && bodiesBeingRead.includes(exchange.request.url));
      return isAwaited && !exchange.isHeld && !(isPrecaching && exchange.sender === "service worker") ? exchange : [];
    });
    return [...flying, ...unheard];
  }

  /** Every data request that may still bring the page something, whatever it is called. */
  get open(): Exchange[] {
    return [...this.#openData].filter(({ isHeld }) => !isHeld);
  }

  /** A request is left unanswered on purpose. */
  get isHolding(): boolean {
    return [...this.#flights.keys(), ...this.#openData].some(({ isHeld }) => isHeld);
  }

  /** Names what holds a gate up, among the requests of these resource types. */
  describeUnfinished(types: string[]): string {
    const urls = [...this.#log.open].flatMap(({ request }) => (types.includes(request.type) ? request.url : []));
    return urls.length > 0 ? ` (still loading: ${urls.slice(0, 3).join(" , ")} )` : "";
  }

  /** A retry is no repeat: the page waits for it as for the first, and sets its next timer only once it is answered. */
  #countRepeats(request: PageRequest): number {
    const key = repeatKey(request);
    const repeats = this.#completions.get(key) ?? 0;
    return this.#failed.has(key) && repeats <= MAX_RETRIES ? 0 : repeats;
  }

  /** The page has its data by now, and only asks to be told of changes. */
  #isWatching(request: PageRequest): boolean {
    const address = withoutQuery(request.url);
    const asksForNews = this.#answered.has(address) && mayHang(request, true);
    return (asksForNews && !this.#completions.has(repeatKey(request))) || this.#longPolls.includes(address);
  }

  #start(exchange: Exchange): void {
    const { request, sender } = exchange;
    const isPages = sender === "app" || sender === "other frame" || (sender === "service worker" && isData(request));
    if (!isPages || isPrefetch(request) || this.#isNoise(request.url)) return;
    const isWatching = this.#isWatching(request);
    if (isData(request) && !isWatching) this.#openData.add(exchange);
    if (isBackground(request) && !exchange.isAwaited) return;
    if (isData(request) || request.type === "eventsource") this.dataActivity++;
    const repeats = exchange.isAwaited ? 0 : this.#countRepeats(request);
    if (repeats >= 2 || !AWAITED_TYPES.includes(request.type)) return;
    const isLongPoll = isData(request) && (isWatching || mayHang(request, false));
    const kind = request.type === "image" ? "image" : repeats > 0 ? "repeat" : isLongPoll ? "longPoll" : undefined;
    this.#flights.set(exchange, { giveUpAt: kind ? performance.now() + PATIENCE_MS[kind] : Infinity, isFirst: !kind });
    if (kind !== "image" && sender !== "service worker") this.activity++;
  }

  #noteAnswer(exchange: Exchange): void {
    const { request, status = 0, headers: { "content-type": type = "" } = {} } = exchange;
    if (!this.#openData.has(exchange)) return;
    if (status >= 400 || STREAM_TYPE.test(type)) return this.#end(exchange);
    const flight = this.#flights.get(exchange);
    // XHR always reads to the end. What fetch does with a body, only the page can tell.
    const isAwaited = flight?.isFirst && request.type === "xhr" && type.includes("json");
    if (flight && !isAwaited) flight.giveUpAt = performance.now() + PATIENCE_MS.body;
  }

  #end(exchange: Exchange): void {
    const { request, answeredBy, status = 0, error } = exchange;
    this.#openData.delete(exchange);
    if (!this.#flights.delete(exchange)) return;
    if (request.type !== "image") this.activity++;
    const key = repeatKey(request);
    this.#failed[answeredBy === "mock" && (status >= 400 || error) ? "add" : "delete"](key);
    if (this.#answered.size < MAX_REMEMBERED) this.#answered.add(withoutQuery(request.url));
    if (this.#completions.size < MAX_REMEMBERED) this.#completions.set(key, (this.#completions.get(key) ?? 0) + 1);
  }
}
