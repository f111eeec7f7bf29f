// The adapter for the app's server, whose module asks here about each fetch that it makes for this cell.
import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { JobTask } from "../../../src/protocol/messages.js";
import { withoutQuery } from "../../../src/shared/urls.js";
import { isFetchOrder, type PageReply, type PageRequest, type PageVerdict } from "../../common/page-messages.js";
import { signTicket, TICKET_HEADER, type ServerMessage } from "../../common/server-messages.js";
import { isPrefetch } from "../../mocks/match.js";
import { toPageReply } from "../../mocks/questions.js";
import type { Exchange } from "../log.js";
import type { Network } from "../network.js";
import { askMocks } from "./page.js";

type Fetch = ServerMessage & { kind: "fetch" };

export class ServerLink extends EventEmitter {
  readonly origin: string;
  /** Grows with each message of the server's while it holds the page. */
  activity = 0;
  /** Whether any of the cell's requests reached the module. */
  wasReached = false;
  /** A fetch is held that a document waits for, so that document may never end. */
  holdsPage = false;
  hasForcedFailure = false;
  inFlight = 0;
  /** Each fetch that went to the real server, with its status or error. */
  readonly outcomes: string[] = [];
  readonly #task: JobTask;
  readonly #network: Network;
  readonly #recordsRealAnswers: boolean;
  /** The browser's requests for which the server has been told something false. */
  readonly #deceived = new Set<string>();
  readonly #path = `/${randomUUID()}`;
  readonly #server = http.createServer(
    (request, response) => void this.#respond(request, response).catch(() => response.destroy()),
  );

  constructor(task: JobTask, network: Network, recordsRealAnswers: boolean) {
    super();
    this.origin = new URL(task.visit.url).origin;
    [this.#task, this.#network, this.#recordsRealAnswers] = [task, network, recordsRealAnswers];
  }

  get fetches(): Exchange[] {
    return this.#network.log.exchanges.filter(({ onServer }) => onServer);
  }

  async open(): Promise<void> {
    await once(this.#server.listen(0, "127.0.0.1").unref(), "listening");
  }

  /** This also ends the held fetches. */
  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** The header that names this cell, for the app's own origin and no other. */
  headersFor(request: PageRequest): Record<string, string> | undefined {
    const { settings, recording, visit } = this.#task;
    const isOwn = new URL(request.url).origin === this.origin;
    if (!isOwn || isPrefetch(request) || !settings.interception?.privateKey) return undefined;
    const { port } = (this.#server.address() ?? { port: 0 }) as AddressInfo;
    const isPage = request.type === "document" || request.headers.rsc !== undefined;
    const date = recording?.replay && (visit.freeze.time ? Date.parse(visit.freeze.time) : recording.replay.date);
    return { [TICKET_HEADER]: signTicket({ port, path: this.#path, isPage, date }, settings.interception.privateKey) };
  }

  async untilPageIsHeld(): Promise<void> {
    if (!this.holdsPage) await once(this, "held");
  }

  async #respond(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    if (request.url !== this.#path) return void response.writeHead(404).end();
    const verdict = await this.#decide((await json(request)) as ServerMessage);
    if (verdict === "hold") response.flushHeaders();
    else response.end(JSON.stringify(verdict));
  }

  #start(request: PageRequest, onServer: Exchange["onServer"]): Exchange {
    return this.#network.log.start(request, "server", { onServer });
  }

  #findOpen({ method, url, body }: PageRequest): Exchange | undefined {
    return [...this.#network.log.open].find(
      ({ onServer, request }) => onServer && request.method === method && request.url === url && request.body === body,
    );
  }

  async #decide(message: ServerMessage): Promise<PageVerdict> {
    const { mocks, log } = this.#network;
    this.wasReached = true;
    this.activity += Number(this.holdsPage);
    if (message.kind === "done") this.#finish(message);
    if (message.kind === "out-of-reach") {
      const request = { url: message.url, method: message.method, headers: {}, body: undefined, type: "fetch" };
      const obstacle = "it goes over HTTP/2, where only a GET can be held and failed";
      log.end(this.#start(request, { isForPage: message.isPage, parent: message.parent, obstacle }));
    }
    if (message.kind !== "fetch" && message.kind !== "unreadable") return "pass";
    const failures = mocks.failures;
    const answering = message.kind === "fetch" ? this.#answer(message) : this.#answerUnreadable(message);
    this.hasForcedFailure ||= mocks.failures > failures;
    const verdict = await answering;
    if (verdict !== "hold") return verdict;
    for (const exchange of log.open)
      exchange.isHeld ||= exchange.request.url === this.origin + message.parent && !exchange.onServer;
    this.holdsPage ||= message.isPage;
    if (message.isPage) this.emit("held");
    return verdict;
  }

  #finish({ request, outcome }: ServerMessage & { kind: "done" }): void {
    const exchange = this.#findOpen(request);
    this.inFlight--;
    if (outcome !== undefined) this.outcomes.push(`${request.method} ${withoutQuery(request.url)} ${outcome}`);
    if (exchange && typeof outcome === "number") exchange.status = outcome;
    if (exchange) this.#network.log.end(exchange, typeof outcome === "string" ? outcome : undefined);
  }

  #noteAnswer(exchange: Exchange | undefined, { status, headers, body }: PageReply): void {
    if (exchange)
      this.#network.log.answer(exchange, { status, headers, body: Promise.resolve(Buffer.from(body, "base64")) });
  }

  async #answer(message: Fetch): Promise<PageVerdict> {
    const { question, cache, isPage, parent } = message;
    const { request, real } = question;
    // Behind an API of the app's own, a derived state already has the browser's request to that API.
    const isLeftAlone = !isPage && this.#network.mocks.isDerivedFor(request);
    const obstacle = cache && `it runs inside ${cache}, where a mocked answer would be kept for other visitors`;
    const answered = isLeftAlone || obstacle ? "pass" : askMocks(this.#network, question);
    // The server's answer is read as a whole, so a part of it cannot wait.
    const verdict = typeof answered === "object" && "staysOpen" in answered && answered.staysOpen ? "hold" : answered;
    if (real) {
      this.#noteAnswer(this.#findOpen(request), real);
      if (verdict !== "pass" && (verdict as PageReply).body !== real.body) this.#deceived.add(parent);
      return verdict;
    }
    const exchange = this.#start(request, { isForPage: isPage, parent, obstacle: isLeftAlone ? undefined : obstacle });
    const sent = isFetchOrder(verdict) ? (verdict.instead ?? request) : request;
    if (sent !== request) exchange.sentInstead = sent;
    const own = verdict === "pass" || isFetchOrder(verdict) ? await this.#guard(exchange, sent, parent) : verdict;
    if (exchange.isReplayed) return this.#replay(exchange, own, isFetchOrder(verdict) ? message : undefined);
    if (own !== "pass") return this.#answerInstead(exchange, own, parent);
    this.inFlight++;
    const isProbed = this.#recordsRealAnswers && (isPage ? !obstacle : request.method !== "GET");
    const wantsAnswer = isProbed || this.#task.recording !== undefined;
    return verdict === "pass" && wantsAnswer ? { instead: undefined, isAnonymous: false, isStream: false } : verdict;
  }

  async #answerUnreadable(message: ServerMessage & { kind: "unreadable" }): Promise<PageVerdict> {
    const { request, client, isPage, parent } = message;
    const { mocks, log } = this.#network;
    const isLeftAlone = !isPage && mocks.isDerivedFor(request);
    const mayAnswer = !isLeftAlone && mocks.holdsOrFails(request);
    const isMissed = !isLeftAlone && !mayAnswer && mocks.isOwnFor(request);
    const obstacle = isMissed ? `it goes through ${client}, where a request can only be held and failed` : undefined;
    const exchange = this.#start(request, { isForPage: isPage, parent, obstacle, client });
    const verdict = mayAnswer ? mocks.answer(request) : await this.#guard(exchange, request, parent);
    if (verdict !== "pass") return this.#answerInstead(exchange, verdict === "hold" ? verdict : "abort", parent);
    log.end(exchange);
    return verdict;
  }

  /** While the server has been told nothing false, it only does what the browser's request always makes it do. */
  async #guard(exchange: Exchange, sent: PageRequest, parent: string): Promise<PageVerdict> {
    exchange.access = this.#network.accessOf(sent);
    const verdict = this.#deceived.has(parent)
      ? await this.#network.guard(exchange)
      : (this.#network.replayer?.answer(exchange) ?? "send");
    return verdict === "send" ? "pass" : typeof verdict === "object" ? toPageReply(verdict, sent) : "abort";
  }

  /** `asked` is set where a mock has more to do with the answer, as it would with the back end's. */
  async #replay(exchange: Exchange, real: PageVerdict, asked: Fetch | undefined): Promise<PageVerdict> {
    const reply = typeof real === "object" && !isFetchOrder(real) ? real : undefined;
    const changed =
      reply && asked ? await this.#answer({ ...asked, question: { ...asked.question, real: reply } }) : "pass";
    if (reply) this.#noteAnswer(exchange, reply);
    this.#network.log.end(exchange, reply || exchange.miss ? undefined : "on the server: fetch failed");
    return changed === "pass" ? real : changed;
  }

  #answerInstead(exchange: Exchange, verdict: PageVerdict, parent: string): PageVerdict {
    this.#deceived.add(parent);
    this.#network.endHonesty();
    if (exchange.answeredBy === "server") exchange.answeredBy = "mock";
    if (typeof verdict === "object" && !isFetchOrder(verdict)) this.#noteAnswer(exchange, verdict);
    this.#network.log.end(exchange);
    return verdict;
  }
}
