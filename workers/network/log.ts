// The one listener to a context's traffic. Everything else about requests reads this log.
import { EventEmitter } from "node:events";
import type { Frame as PageFrame, Page, Request, Response, WebSocket, Worker } from "playwright";
import type { Asked } from "../../src/protocol/memory.js";
import { LIMITS } from "../../src/shared/limits.js";
import { originOf } from "../../src/shared/urls.js";
import type { PageRequest } from "../common/page-messages.js";
import { isBlockedByUs } from "../driver/network-errors.js";
import type { Access } from "../mocks/codecs/codec.js";

export const MAX_FRAMES = 400;

/** A message on a socket. `bytes` is set if it is binary. */
export interface Frame {
  isSent: boolean;
  text: string;
  bytes?: Buffer | undefined;
  at: number;
}

export interface Exchange {
  request: PageRequest;
  /** "app" is the top document, its frames of the same origin, and its workers. */
  sender: "app" | "other frame" | "service worker" | "pop-up" | "server" | "statecraft";
  answeredBy: "server" | "mock" | "scenario" | "memory" | "guard";
  /** The number of top documents that came before it. */
  document: number;
  isOpen: boolean;
  /** On this thread's clock. */
  startedAt: number;
  answeredAt?: number;
  /** These two are worked out when they are first needed. */
  access?: Access;
  asked?: Asked;
  /** It is left unanswered on purpose. */
  isHeld?: boolean;
  /** A scenario handed on the server's own answer. */
  isRelayed?: boolean;
  /** The recording stood in for the server. `miss` says that it had no answer. */
  isReplayed?: boolean;
  miss?: string;
  /** Its replayed body has come whole, and the page is kept from seeing it end. */
  staysOpen?: boolean;
  /** Readiness waits for it, whatever it is called. */
  isAwaited?: boolean;
  /** What went out in its place: its batch, without the calls that mocks answer. */
  sentInstead?: PageRequest | undefined;
  binaryBody?: Buffer | undefined;
  status?: number;
  headers?: Record<string, string>;
  error?: string;
  /** Playwright's view of it. It has none of a socket, of the server's fetches, or of what the guard answers. */
  source?: Request;
  response?: Response;
  /** Set where the browser does not have it, or may lose it. */
  body?: Promise<Buffer | undefined>;
  /** The first messages of a socket. */
  frames?: Frame[];
  /** `obstacle` says why no mock can answer it. `client` is set for one whose answers are not read. `parent` is the browser's request. */
  onServer?: { isForPage: boolean; parent: string; obstacle?: string | undefined; client?: string | undefined };
}

export function toPageRequest(request: Request): PageRequest {
  const [url, method, headers, type] = [request.url(), request.method(), request.headers(), request.resourceType()];
  return { url, method, headers, type, body: request.postData() ?? undefined };
}

/** The first request of a pop-up has no frame yet, and throws when it is asked for one. */
export function frameOf({ source }: Pick<Exchange, "source">): PageFrame | undefined {
  try {
    return source?.frame();
  } catch {
    return undefined;
  }
}

function senderOf(source: Request, page: Page | undefined): Exchange["sender"] {
  const frame = frameOf({ source });
  if (source.serviceWorker()) return "service worker";
  if (!frame || frame.page() !== page) return "pop-up";
  const isOwn =
    !frame.parentFrame() || frame.url() === "about:srcdoc" || originOf(frame.url()) === originOf(page.url());
  return isOwn ? "app" : "other frame";
}

export class NetworkLog extends EventEmitter<
  Record<"start" | "answer" | "end" | "abandon" | "resume", [Exchange]> & { document: [] }
> {
  /** In the order that they started, up to `LIMITS.inputs`. */
  readonly exchanges: Exchange[] = [];
  readonly open = new Set<Exchange>();
  /** The addresses of requests that were open when a worker ended. */
  orphans: string[] = [];
  /** What Statecraft reads for itself. */
  readonly ownURLs = new Set<string>();
  readonly #bySource = new WeakMap<Request, Exchange>();
  #document = 0;
  #page: Page | undefined;

  listenTo(page: Page): void {
    this.#page = page;
    const context = page.context();
    context.on("request", (source) => this.of(source));
    context.on("response", (response) =>
      this.answer(this.of(response.request()), { response, status: response.status(), headers: response.headers() }),
    );
    context.on("requestfinished", (source) => this.end(this.of(source)));
    context.on("requestfailed", (source) => this.end(this.of(source), source.failure()?.errorText ?? "failed"));
    page.on("websocket", (socket) => this.#watchSocket(socket));
    page.on("worker", (worker) => worker.on("close", () => this.#noteOrphans(worker)));
    for (const event of ["framedetached", "framenavigated"] as "framedetached"[])
      page.on(event, (frame) => frame.parentFrame() && this.#endRequestsOf(frame));
  }

  of(source: Request): Exchange {
    const known = this.#bySource.get(source);
    if (known) return known;
    const isOwn = this.ownURLs.has((source.redirectedFrom() ?? source).url());
    return this.start(toPageRequest(source), isOwn ? "statecraft" : senderOf(source, this.#page), { source });
  }

  /** Without entering it. */
  describe(request: PageRequest, sender: Exchange["sender"]): Exchange {
    const [document, startedAt] = [this.#document, performance.now()];
    return { request, sender, answeredBy: "server", isOpen: true, document, startedAt };
  }

  start(request: PageRequest, sender: Exchange["sender"], more: Partial<Exchange> = {}): Exchange {
    const exchange = { ...this.describe(request, sender), ...more };
    if (more.source) this.#bySource.set(more.source, exchange);
    if (this.exchanges.length < LIMITS.inputs) this.exchanges.push(exchange);
    this.open.add(exchange);
    this.emit("start", exchange);
    return exchange;
  }

  answer(exchange: Exchange, answer: Pick<Exchange, "status" | "headers" | "response" | "body">): void {
    this.emit("answer", Object.assign(exchange, answer, { answeredAt: performance.now() }));
  }

  end(exchange: Exchange, error?: string): void {
    if (error && isBlockedByUs(error) && exchange.answeredBy === "server") exchange.answeredBy = "guard";
    this.open.delete(exchange);
    this.emit("end", Object.assign(exchange, { isOpen: false, error }));
  }

  /** Nobody waits for it any more, though its answer may still come. */
  abandon(exchange: Exchange): void {
    if (this.open.delete(exchange)) this.emit("abandon", exchange);
  }

  /** Its answer is on its way after all. */
  resume(exchange: Exchange): void {
    this.open.add(exchange);
    this.emit("resume", exchange);
  }

  noteFrame(socket: Exchange, isSent: boolean, payload: string | Buffer): void {
    const { frames = [] } = socket;
    const bytes = typeof payload === "string" ? undefined : payload;
    if (!isSent) socket.answeredAt ??= performance.now();
    if (frames.length < MAX_FRAMES) frames.push({ isSent, text: payload.toString(), bytes, at: performance.now() });
  }

  /** A new top document takes the old one's requests with it, and nothing else tells of that. */
  noteDocument(): void {
    this.#document++;
    this.emit("document");
  }

  isCurrent({ document }: Exchange): boolean {
    return document === this.#document;
  }

  #watchSocket(socket: WebSocket): void {
    const url = socket.url().replace(/^ws/, "http");
    const request = { url, method: "GET", headers: {}, body: undefined, type: "websocket" };
    const exchange = this.start(request, "app", { frames: [], status: 200 });
    socket.on("framesent", ({ payload }) => this.noteFrame(exchange, true, payload));
    socket.on("framereceived", ({ payload }) => this.noteFrame(exchange, false, payload));
    socket.on("socketerror", () => delete exchange.status);
    socket.on("close", () => this.open.delete(exchange));
  }

  /** A request ends with the worker that made it. Playwright says nothing of that, nor whose a request is. */
  #noteOrphans(worker: Worker): void {
    const mayBeIts = ({ sender, request: { type, url, headers } }: Exchange): boolean =>
      (sender !== "service worker" && /fetch|xhr/.test(type)) || [url, headers.referer].includes(worker.url());
    this.orphans = [...this.open].filter((each) => each.source && mayBeIts(each)).map(({ request }) => request.url);
  }

  /** A frame that goes, or moves on, takes its requests with it. */
  #endRequestsOf(frame: PageFrame): void {
    for (const exchange of this.open)
      if (frameOf(exchange) === frame && exchange.request.type !== "document") this.abandon(exchange);
  }
}
