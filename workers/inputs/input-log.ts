// Reads from the log every answer that a page gets from outside the config, so that a later scan can tell whether it still would.
import type { Page } from "playwright";
import { summarize } from "../../src/inputs/answer.js";
import { dayAt } from "../../src/inputs/day.js";
import { serverDigest } from "../../src/inputs/values.js";
import type { VisitInputs } from "../../src/protocol/inputs.js";
import type { JobTask } from "../../src/protocol/messages.js";
import { LIMITS } from "../../src/shared/limits.js";
import { TIMED_OUT, within } from "../../src/shared/time.js";
import { originOf, withoutQuery } from "../../src/shared/urls.js";
import type { PageRequest } from "../common/page-messages.js";
import type { Driver } from "../driver/driver.js";
import { isPrefetch } from "../mocks/match.js";
import { isAnalytics, isDevServersSocket } from "../network/kinds.js";
import type { Exchange, NetworkLog } from "../network/log.js";
import type { OwnRead } from "../network/own-reads.js";
import { codeUsesOf } from "./code-uses.js";
import { describeInputs, type Received } from "./describe-inputs.js";
import { watchPageUses, type PageReading } from "./page-uses.js";
import { isGivenCookie, kindOf, readAnswer, withCookies } from "./read-answer.js";

const READ_TIMEOUT_MS = 3000;
/** The page's own policy kept it from leaving. */
const NEVER_SENT = /^(csp|mixed-content)$|BLOCKED_BY_CSP/;

export interface InputSources {
  log: NetworkLog;
  /** Present if the app's server answers under this visit's mocks. */
  server: { origin: string; outcomes: string[] } | undefined;
  isNoise: (url: string) => boolean;
  /** In a replay: the digests of the recorded pages that the visit has looked in, by their keys. */
  recordedPages: Map<string, string> | undefined;
}

export class InputLog {
  readonly #task: JobTask;
  readonly #page: Page;
  readonly #readPage: ReturnType<typeof watchPageUses>;
  readonly #startedAt = Date.now();
  readonly #sources: InputSources;
  readonly #received = new WeakMap<Exchange, Promise<Received | undefined>>();
  readonly #fetched: Promise<Received>[] = [];
  readonly #doubts = new Set<string>();

  constructor(task: JobTask, page: Page, sources: InputSources) {
    [this.#task, this.#page, this.#sources] = [task, page, sources];
    this.#readPage = watchPageUses(page, task.visit.freeze.time !== undefined || sources.recordedPages !== undefined);
    // At once, since a navigation takes the bodies with it.
    sources.log.on("end", (exchange) => this.#isInput(exchange) && void this.#read(exchange));
  }

  /** The visit is then made again by the next scan. */
  noteDoubt(reason: string): void {
    this.#doubts.add(reason);
  }

  /** For an answer that the log does not have. */
  noteFetched({ url, method, headers }: Pick<PageRequest, "url" | "method" | "headers">, answer: OwnRead): void {
    if (method !== "GET") return void this.#doubts.add(`${method} ${withoutQuery(url)} is not repeated`);
    const isOk = answer.status < 300;
    const read = { method, url, kind: "document", extent: isOk ? "body" : "status", isIntercepted: false } as const;
    const reading = this.#page
      .context()
      .cookies(url)
      .then((cookies): Received => ({
        ...read,
        headers: { accept: "*/*", ...headers, cookie: cookies.map(({ name, value }) => `${name}=${value}`).join("; ") },
        ...summarize({ ...answer, body: isOk ? answer.body : undefined }, read),
      }));
    reading.catch(() => {});
    this.#fetched.push(reading);
  }

  /** Gives nothing if the page does not answer. `messages` are the visit's errors and warnings. */
  describe(driver: Driver, documents: number, messages: string): Promise<VisitInputs | undefined> {
    return this.#describe(this.#readPage(driver, documents), messages);
  }

  /** For a visit that failed. Its page is not asked anything. */
  async describeBroken(): Promise<VisitInputs | undefined> {
    const inputs = await this.#describe(Promise.resolve({ text: "", clock: false, cookies: false }), "");
    return inputs && { ...inputs, isBroken: true };
  }

  async #describe(reading: Promise<PageReading>, messages: string): Promise<VisitInputs | undefined> {
    const read = await within(READ_TIMEOUT_MS, Promise.all([this.#collect(), reading])).catch(() => TIMED_OUT);
    if (typeof read === "symbol") return undefined;
    const [received, page] = read;
    const [{ visit, auth }, { server, recordedPages }] = [this.#task, this.#sources];
    const inputs = describeInputs(this.#task, received, page.text + messages, page.cookies);
    const code = visit.scenario ? codeUsesOf(visit.scenario.file) : undefined;
    const isDated = page.clock || code?.clock;
    return {
      ...inputs,
      variables: { ...auth?.variables, ...code?.variables },
      ...(recordedPages && { recorded: Object.fromEntries(recordedPages) }),
      ...(isDated && { day: dayAt(this.#startedAt, visit.context.timezoneId) }),
      ...(server && { interception: { mocks: visit.mocks, server: serverDigest(server.outcomes) } }),
      doubts: [...new Set([...this.#doubts, ...this.#socketDoubts(), ...inputs.doubts])].slice(0, LIMITS.diagnostics),
    };
  }

  /** What a mock or a scenario answers is part of the config. What a service worker fetches is a request of its own. */
  #isInput({ request, answeredBy, response, error = "", sender, frames, isReplayed }: Exchange): boolean {
    const { visit, kind } = this.#task;
    // What is fetched ahead shows only once something is clicked.
    const mayNavigate =
      visit.steps.length > 0 || visit.scenario !== null || kind === "explore" || kind === "click-through";
    const isLive = answeredBy === "server" ? !isReplayed : answeredBy === "memory" && !this.#sources.recordedPages;
    const isServers = isLive && !response?.fromServiceWorker();
    const isPages = sender !== "server" && sender !== "statecraft" && !frames && request.url.startsWith("http");
    return isServers && isPages && !NEVER_SENT.test(error) && (mayNavigate || !isPrefetch(request));
  }

  #isRead({ request, access = "read" }: Exchange): boolean {
    return ["GET", "HEAD"].includes(request.method) && access === "read";
  }

  async #read(exchange: Exchange): Promise<Received | undefined> {
    const { source, response, isOpen, error } = exchange;
    if (!source || !this.#isRead(exchange) || (isOpen && !response)) return undefined;
    const isIntercepted = kindOf(source) !== "asset" && originOf(source.url()) === this.#sources.server?.origin;
    const reading =
      this.#received.get(exchange) ??
      readAnswer(this.#task, source, { response, isComplete: !isOpen && !error, isIntercepted }).catch(() => undefined);
    this.#received.set(exchange, reading);
    return reading;
  }

  async #collect(): Promise<Received[]> {
    const { log, isNoise } = this.#sources;
    if (log.exchanges.length >= LIMITS.inputs) this.#doubts.add(`the page makes over ${LIMITS.inputs} requests`);
    // What an earlier document left unanswered cannot have shown.
    const isLeftBehind = (each: Exchange): boolean =>
      each.isOpen && !each.response && !log.isCurrent(each) && each.request.type !== "document" && this.#isRead(each);
    const exchanges = log.exchanges.filter((exchange) => this.#isInput(exchange) && !isLeftBehind(exchange));
    const hasOwnCookies = await this.#hasOwnCookies();
    const answers = await Promise.all(
      exchanges.map(async (exchange) => {
        const answer = await this.#read(exchange);
        return hasOwnCookies && answer?.kind === "asset" && exchange.response
          ? withCookies(answer, exchange.response)
          : answer;
      }),
    );
    const answered = new Set(answers.map((answer) => answer?.url));
    for (const exchange of exchanges.filter((_, index) => !answers[index])) {
      const { request } = exchange;
      const isRead = this.#isRead(exchange);
      // Its answer means nothing to the page, or the page cancelled it and made it again.
      const isIncidental = isNoise(request.url) || request.type === "ping" || isAnalytics(request);
      if (isIncidental || (isRead && answered.has(request.url))) continue;
      const problem = isRead ? "had no whole answer that could be read" : "may be a write, and is not repeated";
      this.#doubts.add(`${request.method} ${withoutQuery(request.url)} ${problem}`);
    }
    return [...answers.filter((answer) => answer !== undefined), ...(await Promise.all(this.#fetched))];
  }

  /** Whether the visit has got any that it did not start with. */
  async #hasOwnCookies(): Promise<boolean> {
    const cookies = await this.#page.context().cookies();
    return cookies.some(({ name, value }) => !isGivenCookie(this.#task, `${name}=${value}`));
  }

  #socketDoubts(): string[] {
    const { log, isNoise } = this.#sources;
    return log.exchanges
      .filter(({ frames, request, isReplayed }) => frames && !isReplayed && !isDevServersSocket(request, log.exchanges))
      .map(({ request }) => request.url.replace(/^http/, "ws"))
      .filter((url) => !isNoise(url))
      .map((url) => `the socket ${withoutQuery(url)} cannot be read again`);
  }
}
