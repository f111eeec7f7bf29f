// Records what a page asks for and what it gets, from before it loads.
import type { Request, Response } from "playwright";
import { LIMITS } from "../../src/shared/limits.js";
import { TIMED_OUT, within } from "../../src/shared/time.js";
import type { PageRequest } from "../common/page-messages.js";
import { toPageRequest } from "../mocks/network.js";
import { isAppsOwn, isData } from "../session/request-kinds.js";
import type { ServerFetch } from "../session/server-link.js";
import type { Session } from "../session/session.js";

const MAX_REQUESTS = 200;
const MAX_MESSAGES = 200;
const BODY_TIMEOUT_MS = 1000;
const NO_DATA_TYPE = /^(image|font|audio|video)\/|javascript|text\/css|wasm|\/pdf/;

export interface Exchange {
  request: PageRequest;
  /** Undefined if it got no answer. */
  status: number | undefined;
  type: string;
  /** Its whole body, or each message of a socket. */
  texts: string[];
  /** It had not ended when the page was ready. */
  isOpen?: boolean;
  isTooLarge?: boolean;
  /** On this thread's clock. */
  startedAt?: number;
  answeredAt?: number;
  onServer?: Pick<ServerFetch, "obstacle" | "client">;
}

interface Pending extends Exchange {
  source?: Request;
  response?: Response;
}

export function isAsset({ type }: Exchange): boolean {
  return NO_DATA_TYPE.test(type);
}

function fromServer({ request, real, ...onServer }: ServerFetch): Exchange {
  const texts = [new TextDecoder().decode(Buffer.from(real?.body ?? "", "base64"))];
  return {
    request,
    status: onServer.client ? 200 : real?.status,
    type: real?.headers["content-type"] ?? "",
    texts,
    onServer,
  };
}

export class ExchangeLog {
  readonly #session: Session;
  #pending: Pending[] = [];
  #document: Response | undefined;

  constructor(session: Session) {
    this.#session = session;
    const { page, frame } = session;
    const bySource = new WeakMap<Request, Pending>();
    frame.onDocument(() => (this.#pending = []));
    page.on("request", (source) => {
      const request = toPageRequest(source);
      const first = source.redirectedFrom();
      if (!isAppsOwn(source, page) || !(isData(request) || request.type === "eventsource")) return;
      bySource.set(source, (first && bySource.get(first)) ?? this.#add(request));
    });
    page.on("response", (response) => {
      const source = response.request();
      if (source.isNavigationRequest() && source.frame() === page.mainFrame()) this.#document = response;
      const type = response.headers()["content-type"] ?? "";
      const answer = { source, response, type, status: response.status(), answeredAt: performance.now(), isOpen: true };
      Object.assign(bySource.get(source) ?? {}, answer);
    });
    for (const event of ["requestfinished", "requestfailed"] as "requestfinished"[])
      page.on(event, (source) => Object.assign(bySource.get(source) ?? {}, { isOpen: false }));
    page.on("websocket", (socket) => {
      const url = socket.url().replace(/^ws/, "http");
      const exchange = this.#add({ url, method: "GET", headers: {}, body: undefined, type: "websocket" });
      Object.assign(exchange, { status: 200, isOpen: true });
      socket.on("socketerror", () => (exchange.status = undefined));
      socket.on("framereceived", ({ payload }) => {
        exchange.answeredAt ??= performance.now();
        if (exchange.texts.length < MAX_MESSAGES) exchange.texts.push(payload.toString());
      });
    });
  }

  async read(): Promise<Exchange[]> {
    const inPage = await Promise.all(this.#pending.map((exchange) => this.#withBody(exchange)));
    return [...inPage, ...(this.#session.server?.fetches ?? []).map(fromServer)];
  }

  /** As the server sent it. A document that is still streaming gives nothing. */
  async readHtml(): Promise<string> {
    const html = await within(BODY_TIMEOUT_MS, this.#document?.text().catch(() => "") ?? Promise.resolve(""));
    return html === TIMED_OUT ? "" : html;
  }

  #add(request: PageRequest): Pending {
    const exchange = { request, status: undefined, type: "", texts: [], startedAt: performance.now() };
    if (this.#pending.length < MAX_REQUESTS) this.#pending.push(exchange);
    return exchange;
  }

  async #withBody({ source, response, ...exchange }: Pending): Promise<Exchange> {
    if (!source || !response || isAsset(exchange)) return exchange;
    const isCut = exchange.isOpen || source.failure();
    const copied = isCut && (await this.#session.runtime.call("readCopiedStream", source.url()));
    if (copied) return { ...exchange, texts: [copied] };
    const { bodies } = this.#session.driver;
    const description = toPageRequest(source);
    const reading = exchange.isOpen
      ? bodies.readSoFar(description)
      : response.body().catch(() => bodies.read(description));
    const body = await reading.catch(() => undefined);
    if (body && body.length <= LIMITS.dataFileBytes) return { ...exchange, texts: [new TextDecoder().decode(body)] };
    const size =
      body?.length ?? (exchange.isOpen ? 0 : (await source.sizes().catch(() => undefined))?.responseBodySize);
    return { ...exchange, isTooLarge: exchange.type.includes("json") && Boolean(size) };
  }
}
