// Keeps the writes that no mock answers from the server.
import type { APIRequestContext, APIResponse, BrowserContext, Frame, Page, Request, Route } from "playwright";
import { LIMITS } from "../../src/shared/limits.js";
import { within } from "../../src/shared/time.js";
import { withoutQuery } from "../../src/shared/urls.js";
import { BLOCKED_WRITE_MARK, type PageRequest } from "../common/page-messages.js";
import { operationsOf } from "../mocks/codecs/all.js";
import { toPageRequest } from "../mocks/network.js";
import { clip, type RunningJob } from "../thread/running-job.js";
import type { PageRuntime } from "./page-runtime.js";
import { isBackground, isTransport } from "./request-kinds.js";
import { isPartOfLogin, WriteRules } from "./write-rules.js";

const CLOSE_TIMEOUT_MS = 1000;

export class WriteGuard {
  /** How many writes it has stopped, apart from reports to analytics. */
  stopped = 0;
  /** Stops a read as well. */
  vetoes: (request: PageRequest, isTopDocument: boolean) => boolean = () => false;
  readonly #run: RunningJob;
  readonly #page: Page;
  readonly #rules: WriteRules;
  readonly #isLogin: boolean;
  readonly #stoppedURLs = new Set<string>();
  #runtime: PageRuntime | undefined;
  #tightening: Promise<void> | undefined;

  constructor(run: RunningJob, page: Page) {
    const { data, otherSide } = run.task.visit;
    [this.#run, this.#page, this.#rules] = [run, page, new WriteRules(data.include, otherSide !== undefined)];
    this.#isLogin = run.task.kind === "login";
  }

  /** Call it before any other route is added, which then comes first. Only a context's route covers pop-ups too. */
  async start(context: BrowserContext, runtime: PageRuntime): Promise<void> {
    this.#runtime = runtime;
    context.on("console", (message) => {
      if (message.text().startsWith(BLOCKED_WRITE_MARK))
        this.#note(withoutQuery(message.text().slice(BLOCKED_WRITE_MARK.length)));
    });
    if (this.#run.task.visit.otherSide) this.#guardHooks(context.request);
    // It fails only if the page is gone.
    await context.route(/./, (route) => void this.#decide(route).catch(() => {}));
  }

  /** From the first step on, only what is known to be a read goes out. */
  async tighten(): Promise<void> {
    await (this.#tightening ??= this.#runtime?.setWriteStage("acting"));
  }

  async close(): Promise<void> {
    await within(CLOSE_TIMEOUT_MS, Promise.resolve(this.#runtime?.setWriteStage("closing").catch(() => {})));
  }

  hasStopped(url: string): boolean {
    return this.#stoppedURLs.has(url);
  }

  /** Whether an error is only the page's word for a request that was stopped here. */
  explains(errorText: string): boolean {
    return this.#stoppedURLs.size > 0 && /Failed to fetch|Network ?Error/i.test(errorText);
  }

  /** Whether a hook may send this from outside the page, where no route sees it. It throws if not. */
  assertHookMaySend(request: PageRequest): void {
    if (this.#run.task.visit.otherSide && !this.#isLogin && !this.#rules.allows(request, true))
      throw new Error(
        `A hook's ${request.method} ${withoutQuery(request.url)} may be a write, and was kept from the other side.`,
      );
  }

  /** `page.request` is the same object, and all its methods go through `fetch`. */
  #guardHooks(api: APIRequestContext): void {
    const fetch = api.fetch.bind(api);
    api.fetch = async (target, options = {}): Promise<APIResponse> => {
      const sent = typeof target === "string" ? { url: target, method: "GET" } : toPageRequest(target);
      const url = new URL(sent.url, this.#run.task.visit.url).href;
      this.assertHookMaySend({
        url,
        method: (options.method ?? sent.method).toUpperCase(),
        headers: {},
        body: undefined,
        type: "fetch",
      });
      return fetch(target, options);
    };
  }

  #decide(route: Route): Promise<void> {
    const sent = route.request();
    const request = toPageRequest(sent);
    const isWrite = !this.#rules.allows(request, !this.#tightening) && !(this.#isLogin && isPartOfLogin(request));
    const isTopDocument =
      sent.isNavigationRequest() && !this.#page.frames().some((frame) => frame.parentFrame() && isFrameOf(sent, frame));
    if (!isWrite && !this.vetoes(request, isTopDocument)) return route.continue();
    this.#stoppedURLs.add(request.url);
    const isAnalytics = isBackground(request) && !isTransport(request);
    if (isWrite && !isAnalytics)
      this.#note([request.method, withoutQuery(request.url), ...operationsOf(request)].join(" "));
    // With no content, the browser stays on the page.
    return sent.isNavigationRequest() ? route.fulfill({ status: 204 }) : route.abort("blockedbyclient");
  }

  #note(description: string): void {
    this.stopped++;
    const noted = (this.#run.notes.blockedWrites ??= []);
    if (noted.length < LIMITS.diagnostics && !noted.includes(clip(description))) noted.push(clip(description));
  }
}

/** The first request of a pop-up has no frame yet, and throws when it is asked for one. */
function isFrameOf(request: Request, frame: Frame): boolean {
  try {
    return request.frame() === frame;
  } catch {
    return false;
  }
}
