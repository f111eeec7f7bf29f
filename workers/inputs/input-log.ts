// Records every answer that a page gets from outside the config, so that a later scan can tell whether it still would.
import type { APIResponse, Page, Request, Response, WebSocket } from "playwright";
import { summarize } from "../../src/inputs/answer.js";
import { serverDigest } from "../../src/inputs/values.js";
import type { VisitInputs } from "../../src/protocol/inputs.js";
import type { JobTask } from "../../src/protocol/messages.js";
import { LIMITS } from "../../src/shared/limits.js";
import { isRiskyAddress } from "../../src/shared/safety/commands.js";
import { TIMED_OUT, within } from "../../src/shared/time.js";
import { originOf, withoutQuery } from "../../src/shared/urls.js";
import { isPrefetch } from "../mocks/match.js";
import type { MockSet } from "../mocks/mock-set.js";
import { toPageRequest } from "../mocks/network.js";
import { describeInputs, type Received } from "./describe-inputs.js";
import { kindOf, readAnswer } from "./read-answer.js";

const READ_TIMEOUT_MS = 3000;
/** The page's own policy, or the guard against writes, kept it from leaving. */
const NEVER_SENT = /^(csp|mixed-content)$|BLOCKED_BY_C(LIENT|SP)/;
const DEV_SOCKET = /webpack-hmr|\/_next\/hmr|\/sockjs-node|\/ng-cli-ws/;

export interface InputSources {
  mocks: MockSet;
  /** Present if the app's server answers under this visit's mocks. */
  server: { origin: string; outcomes: string[] } | undefined;
  /** Its answer means nothing to the page, or the config says to ignore it. It counts only if it can be checked. */
  isIncidental(request: Request): boolean;
  isHeld: (request: Request) => boolean;
  isNoise(url: string): boolean;
}

interface Exchange {
  response?: Response;
  /** Set once the request has ended. */
  received?: Promise<Received | undefined>;
}

function nameOf(request: Request): string {
  return `${request.method()} ${withoutQuery(request.url())}`;
}

export class InputLog {
  readonly #task: JobTask;
  readonly #page: Page;
  readonly #sources: InputSources;
  readonly #exchanges = new Map<Request, Exchange>();
  readonly #fetched: Promise<Received>[] = [];
  readonly #sockets = new Set<WebSocket>();
  readonly #doubts = new Set<string>();

  constructor(task: JobTask, page: Page, sources: InputSources) {
    [this.#task, this.#page, this.#sources] = [task, page, sources];
    const context = page.context();
    // What is fetched ahead shows only once something is clicked.
    const mayNavigate = task.visit.steps.length > 0 || task.visit.scenario !== null || task.kind === "explore";
    context.on("request", (request) => {
      if (!request.url().startsWith("http") || (!mayNavigate && isPrefetch(toPageRequest(request)))) return;
      if (this.#exchanges.size < LIMITS.inputs) this.#exchanges.set(request, {});
      else this.#doubts.add(`the page makes over ${LIMITS.inputs} requests`);
    });
    context.on("response", (response) => {
      // What a service worker fetches for it is a request of its own.
      if (response.fromServiceWorker()) this.#exchanges.delete(response.request());
      Object.assign(this.#exchanges.get(response.request()) ?? {}, { response });
    });
    context.on("requestfinished", (request) => this.#end(request, true));
    context.on("requestfailed", (request) => this.#end(request, false));
    page.on("websocket", (socket) => {
      this.#sockets.add(socket);
      socket.once("framereceived", ({ payload }) => {
        if (/^\{"type":"(hot|liveReload)"\}$/.test(String(payload))) this.#sockets.delete(socket);
      });
    });
  }

  /** Its answer is part of the scenario, whose code is an input already. */
  noteScenarioAnswer(request: Request): void {
    this.#exchanges.delete(request);
  }

  /** For an answer that was fetched outside the page. */
  noteFetched(url: string, response: APIResponse, sent: Record<string, string> = {}, method = "GET"): void {
    if (method !== "GET") return void this.#doubts.add(`${method} ${withoutQuery(url)} is not repeated`);
    const read = {
      method,
      url,
      kind: "document",
      extent: response.ok() ? "body" : "status",
      isIntercepted: false,
    } as const;
    const reading = Promise.all([this.#page.context().cookies(url), response.ok() ? response.body() : undefined]).then(
      ([cookies, body]): Received => ({
        ...read,
        headers: { accept: "*/*", ...sent, cookie: cookies.map(({ name, value }) => `${name}=${value}`).join("; ") },
        ...summarize({ status: response.status(), headers: response.headers(), body }, read),
      }),
    );
    reading.catch(() => {});
    this.#fetched.push(reading);
  }

  /** What a document left unanswered cannot have shown. */
  forgetDocument(): void {
    for (const [request, { response, received }] of this.#exchanges)
      if (!response && !received && !request.isNavigationRequest() && request.method() === "GET")
        this.#exchanges.delete(request);
  }

  /** Gives nothing if the page does not answer. `messages` are the visit's errors and warnings. */
  async describe(readText: Promise<string>, messages: string): Promise<VisitInputs | undefined> {
    const read = await within(READ_TIMEOUT_MS, Promise.all([this.#collect(), readText])).catch(() => TIMED_OUT);
    if (typeof read === "symbol") return undefined;
    const [received, text] = read;
    const inputs = describeInputs(this.#task, received, text + messages);
    const doubts = [...new Set([...this.#doubts, ...this.#socketDoubts(), ...inputs.doubts])];
    if (doubts.length > 0) return { ...inputs, reads: [], pinned: [], doubts: doubts.slice(0, LIMITS.diagnostics) };
    const { server } = this.#sources;
    return server
      ? { ...inputs, interception: { mocks: this.#task.visit.mocks, server: serverDigest(server.outcomes) } }
      : inputs;
  }

  #end(request: Request, isComplete: boolean): void {
    const exchange = this.#exchanges.get(request);
    if (
      !exchange ||
      !["GET", "HEAD"].includes(request.method()) ||
      this.#sources.mocks.routeOf(toPageRequest(request)) === "mock"
    )
      return;
    const isIntercepted = kindOf(request) !== "asset" && originOf(request.url()) === this.#sources.server?.origin;
    // At once, since a navigation takes the bodies with it.
    exchange.received ??= readAnswer(this.#task, request, {
      response: exchange.response,
      isComplete,
      isIntercepted,
    }).catch(() => undefined);
  }

  /** Where a mock ran out of `times`, the last of the requests is the real one. */
  #unmocked(): Request[] {
    const { mocks, isHeld } = this.#sources;
    const requests = [...this.#exchanges.keys()];
    const last = new Map(requests.map((request) => [request.method() + request.url(), request]));
    return requests.filter((request) => {
      if (isHeld(request) || NEVER_SENT.test(request.failure()?.errorText ?? "")) return false;
      const route = mocks.routeOf(toPageRequest(request));
      return route === "network" || (route === "both" && last.get(request.method() + request.url()) === request);
    });
  }

  async #collect(): Promise<Received[]> {
    const requests = this.#unmocked();
    for (const request of requests) if (this.#exchanges.get(request)?.response) this.#end(request, false);
    const answers = await Promise.all(requests.map(async (request) => this.#exchanges.get(request)?.received));
    const answered = new Set(answers.map((answer) => answer?.url));
    const kept = requests.flatMap((request, index) => {
      const answer = answers[index];
      const isCommand = kindOf(request) === "data" && isRiskyAddress(request.url());
      if (answer && !isCommand) return answer;
      const isRead = ["GET", "HEAD"].includes(request.method()) && !isCommand;
      // A page may cancel a request and make it again.
      if (!this.#sources.isIncidental(request) && !(isRead && answered.has(request.url())))
        this.#doubts.add(
          `${nameOf(request)} ${isRead ? "had no whole answer that could be read" : "may be a write, and is not repeated"}`,
        );
      return [];
    });
    return [...kept, ...(await Promise.all(this.#fetched))];
  }

  #socketDoubts(): string[] {
    const viteBases = [...this.#exchanges.keys()].flatMap(
      (request) => /^(.*\/)@vite\/client$/.exec(new URL(request.url()).pathname)?.[1] ?? [],
    );
    return Array.from(this.#sockets, (socket) => socket.url())
      .filter(
        (url) => !DEV_SOCKET.test(url) && !viteBases.includes(new URL(url).pathname) && !this.#sources.isNoise(url),
      )
      .map((url) => `the socket ${withoutQuery(url)} cannot be read again`);
  }
}
