// The adapter for the app's server, whose module asks here about each fetch that it makes for this cell.
import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { JobTask } from "../../src/protocol/messages.js";
import { withoutQuery } from "../../src/shared/urls.js";
import { isFetchOrder, type PageReply, type PageRequest, type PageVerdict } from "../common/page-messages.js";
import { signTicket, TICKET_HEADER, type ServerMessage } from "../common/server-messages.js";
import { answerQuestion } from "../mocks/in-page.js";
import { isPrefetch } from "../mocks/match.js";
import type { MockSet } from "../mocks/mock-set.js";
import type { RequestTagger } from "../mocks/network.js";
import type { OutageLog } from "./outages.js";
import type { RequestLog } from "./requests.js";

const MAX_REMEMBERED = 200;

export interface ServerFetch {
  request: PageRequest;
  /** Why no mock can answer it, if none can. */
  obstacle: string | undefined;
  real?: PageReply;
  /** Set for a client whose answers are not read. */
  client?: string;
}

interface Listeners {
  mocks: MockSet;
  requests: Pick<RequestLog, "activity" | "heldOnServer">;
  outages: Pick<OutageLog, "note">;
}

export class ServerLink extends EventEmitter implements RequestTagger {
  readonly origin: string;
  /** Whether any of the cell's requests reached the module. */
  wasReached = false;
  /** A fetch is held that a document waits for, so that document may never end. */
  holdsPage = false;
  hasForcedFailure = false;
  inFlight = 0;
  readonly fetches: ServerFetch[] = [];
  /** Each fetch that went to the real server, with its status or error. */
  readonly outcomes: string[] = [];
  readonly #task: JobTask;
  readonly #mocks: MockSet;
  readonly #requests: Listeners["requests"];
  readonly #outages: Listeners["outages"];
  readonly #recordsRealAnswers: boolean;
  readonly #path = `/${randomUUID()}`;
  readonly #server = http.createServer(
    (request, response) => void this.#respond(request, response).catch(() => response.destroy()),
  );

  constructor(task: JobTask, { mocks, requests, outages }: Listeners, recordsRealAnswers: boolean) {
    super();
    this.origin = new URL(task.visit.url).origin;
    this.#recordsRealAnswers = recordsRealAnswers;
    this.#task = task;
    this.#mocks = mocks;
    this.#requests = requests;
    this.#outages = outages;
  }

  async open(): Promise<void> {
    await once(this.#server.listen(0, "127.0.0.1").unref(), "listening");
  }

  /** Which also ends the held fetches. */
  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** The header that names this cell, for the app's own origin and no other. */
  headersFor(request: PageRequest): Record<string, string> | undefined {
    const { settings } = this.#task;
    const isOwn = new URL(request.url).origin === this.origin;
    if (!isOwn || isPrefetch(request) || !settings.interception?.privateKey) return undefined;
    const { port } = (this.#server.address() ?? { port: 0 }) as AddressInfo;
    const isPage = request.type === "document" || request.headers.rsc !== undefined;
    return { [TICKET_HEADER]: signTicket({ port, path: this.#path, isPage }, settings.interception.privateKey) };
  }

  async untilPageIsHeld(): Promise<void> {
    if (!this.holdsPage) await once(this, "held");
  }

  async #respond(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    if (request.url !== this.#path) return void response.writeHead(404).end();
    const verdict = this.#decide((await json(request)) as ServerMessage);
    if (verdict === "hold") response.flushHeaders();
    else response.end(JSON.stringify(verdict));
  }

  #remember(fetch: ServerFetch): void {
    if (this.fetches.length < MAX_REMEMBERED) this.fetches.push(fetch);
  }

  #decide(message: ServerMessage): PageVerdict {
    this.wasReached = true;
    this.#requests.activity += Number(this.holdsPage);
    if (message.kind === "done") this.inFlight--;
    if (message.kind === "done" && message.outcome !== undefined) {
      this.#outages.note(message.request, message.outcome);
      this.outcomes.push(`${message.request.method} ${withoutQuery(message.request.url)} ${message.outcome}`);
    }
    if (message.kind === "out-of-reach") {
      const request = { url: message.url, method: message.method, headers: {}, body: undefined, type: "fetch" };
      this.#remember({ request, obstacle: "it goes over HTTP/2, where only a GET can be held and failed" });
    }
    if (message.kind !== "fetch" && message.kind !== "unreadable") return "pass";
    const failures = this.#mocks.failures;
    const verdict = message.kind === "fetch" ? this.#answer(message) : this.#answerUnreadable(message);
    this.hasForcedFailure ||= this.#mocks.failures > failures;
    if (message.kind === "fetch" && !message.question.real && (verdict === "pass" || isFetchOrder(verdict)))
      this.inFlight++;
    if (verdict === "hold") this.#requests.heldOnServer.add(message.parent);
    if (verdict === "hold" && message.isPage) {
      this.holdsPage = true;
      this.emit("held");
    }
    return verdict;
  }

  #answer({ question, cache, isPage }: ServerMessage & { kind: "fetch" }): PageVerdict {
    const { request, real } = question;
    const isProbe = this.#recordsRealAnswers;
    // Behind an API of the app's own, a derived state already has the browser's request to that API.
    if (!isPage && this.#mocks.isDerivedFor(request)) return "pass";
    const obstacle = cache && `it runs inside ${cache}, where a mocked answer would be kept for other visitors`;
    if (obstacle || (isProbe ? isPage && real : !real)) this.#remember({ request, obstacle, real });
    if (obstacle) return "pass";
    const answered = answerQuestion(this.#mocks, question);
    // The server's answer is read as a whole, so a part of it cannot wait.
    const verdict = typeof answered === "object" && "staysOpen" in answered && answered.staysOpen ? "hold" : answered;
    if (!isProbe || !isPage || real) return verdict;
    if (typeof verdict === "object" && !isFetchOrder(verdict)) this.#remember({ request, obstacle, real: verdict });
    return verdict === "pass" ? { instead: undefined, isAnonymous: false, isStream: false } : verdict;
  }

  #answerUnreadable({ request, client, isPage }: ServerMessage & { kind: "unreadable" }): PageVerdict {
    if (!isPage && this.#mocks.isDerivedFor(request)) return "pass";
    const mayAnswer = this.#mocks.holdsOrFails(request);
    const isMissed = !mayAnswer && this.#mocks.isOwnFor(request);
    const obstacle = isMissed ? `it goes through ${client}, where a request can only be held and failed` : undefined;
    if (isPage || !this.#recordsRealAnswers) this.#remember({ request, obstacle, client });
    const verdict = mayAnswer ? this.#mocks.answer(request) : "pass";
    return typeof verdict === "string" ? verdict : "abort";
  }
}
