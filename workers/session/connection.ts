import type { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright";
import { borrowedPage, connectTo } from "../../src/protocol/browser-address.js";
import type { Fault } from "../../src/protocol/jobs.js";
import { cellName } from "../../src/report/cell-id.js";
import type { Environment } from "../../src/report/environment.js";
import type { Failure } from "../../src/report/schema.js";
import { TIMED_OUT, within } from "../../src/shared/time.js";
import { environmentOf, pingBrowser } from "../driver/browser.js";
import type { RunningJob } from "../thread/running-job.js";
import { keptConnection } from "./kept-connection.js";

const CLOSE_TIMEOUT_MS = 5000;

/**
 * A job's own connection to the shared browser. Connecting takes a few milliseconds, and in return every
 * callback from the browser runs in this job's async context, and the browser closes whatever the job leaves open.
 */
export class Connection {
  /** The one that a crash stops. */
  run: RunningJob;
  #browser: Promise<Browser> | undefined;
  #context: Promise<BrowserContext> | undefined;
  #crash: "renderer-died" | "browser-died" | undefined;

  constructor(run: RunningJob) {
    this.run = run;
  }

  get hasCrashed(): boolean {
    return this.#crash !== undefined;
  }

  async openPage(options: BrowserContextOptions, isTraced: boolean): Promise<{ page: Page; environment: Environment }> {
    const address = this.run.task.browser;
    this.#browser = "endpoint" in address ? keptConnection(address) : connectTo(address);
    const browser = await this.#browser;
    const own = borrowedPage(address);
    if (!own) browser.on("disconnected", this.#onBrowserLost);
    const [page, environment] = await Promise.all([
      own ?? this.#pageIn(browser, options, isTraced),
      "endpoint" in address
        ? environmentOf(browser, address.endpoint + address.browser, !address.isElsewhere)
        : environmentOf(browser, address.name, true),
    ]);
    page.on("crash", () => {
      this.#crash ??= "renderer-died";
      this.run.stop(this.crashFailure());
    });
    return { page, environment };
  }

  async #pageIn(browser: Browser, options: BrowserContextOptions, isTraced: boolean): Promise<Page> {
    const context = await (this.#context = browser.newContext(options));
    if (isTraced)
      await context.tracing.start({ title: cellName(this.run.task.visit), screenshots: true, snapshots: true });
    return context.newPage();
  }

  crashFailure(): Failure | undefined {
    if (!this.#crash) return undefined;
    const what = this.#crash === "browser-died" ? "The browser" : "The page's renderer process";
    return { code: "BROWSER_CRASHED", message: `${what} died while this cell ran.` };
  }

  async close(): Promise<Fault | undefined> {
    const address = this.run.task.browser;
    if (!this.#browser && "port" in address) address.port.close();
    if (!this.#browser) return undefined;
    const outcome = await within(CLOSE_TIMEOUT_MS, this.#closeContext(this.#browser).catch(this.#onBrowserLost));
    const fault = this.#crash === "browser-died" || outcome !== TIMED_OUT ? this.#crash : "context-stuck";
    const isKept = "borrowed" in address || ("endpoint" in address && outcome !== TIMED_OUT);
    this.#browser
      .then((browser) => browser.off("disconnected", this.#onBrowserLost))
      .then((browser) => (isKept ? undefined : browser.close()))
      .catch(() => {});
    return fault;
  }

  async #closeContext(connecting: Promise<Browser>): Promise<void> {
    const browser = await connecting;
    await this.#context?.then((context) => context.close()).catch(() => {});
    // A step's error can arrive ahead of the news that the browser died, so ask it.
    if (this.run.failures.length > 0) await pingBrowser(browser);
  }

  readonly #onBrowserLost = (): void => {
    this.#crash = "browser-died";
    this.run.stop(this.crashFailure());
  };
}
