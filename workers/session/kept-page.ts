// With `isolation: "wipe"`, a thread keeps its pages from cell to cell. One that cannot be wiped for certain is closed.
import type { BrowserContextOptions, Page, Response } from "playwright";
import type { JobTask } from "../../src/protocol/messages.js";
import { stableText } from "../../src/shared/stable-text.js";
import { originOf } from "../../src/shared/urls.js";
import type { Driver } from "../driver/driver.js";
import { Wiper } from "../driver/wipe.js";
import { urlClue } from "../mocks/match.js";

/** A phone's page cannot become a desktop's, so there is one for each. */
const MAX_KEPT = 3;

type Listener = (...values: unknown[]) => void;

/** By `keyOf`, the least recently used first. */
const kept = new Map<string, KeptPage>();

/** What a page cannot change once it is open, and what its cached scripts and pictures may depend on. */
function keyOf({ visit, browser, settings }: JobTask, options: BrowserContextOptions): string {
  const { viewport, colorScheme: _scheme, baseURL: _url, storageState: _state, ...fixed } = options;
  const sizes = fixed.screen && viewport;
  return stableText([
    settings.runId,
    browser.endpoint,
    originOf(visit.url),
    fixed,
    sizes,
    visit.auth,
    visit.themeSetup.cookies,
  ]);
}

function isStorable(response: Response): boolean {
  const { "cache-control": policy = "", etag, expires, "last-modified": modified } = response.headers();
  const isLasting = [301, 308, 410].includes(response.status()) || /max-age/.test(policy);
  return !policy.includes("no-store") && (isLasting || Boolean(etag ?? expires ?? modified));
}

function listenersOf(emitter: NodeJS.EventEmitter): [string | symbol, Listener][] {
  return emitter
    .eventNames()
    .flatMap((event) =>
      emitter.rawListeners(event).map((listener): [string | symbol, Listener] => [event, listener as Listener]),
    );
}

export function mayKeepPage({ kind, visit, settings, auth }: JobTask): boolean {
  const hasPlainLogin = (auth?.storageState.origins ?? []).every(
    (stored) => stored.origin === originOf(visit.url) && Object.keys(stored).length <= 2,
  );
  return (
    settings.isolation === "wipe" &&
    kind === "capture" &&
    !visit.scenario &&
    !visit.needsNewContext &&
    !settings.trace &&
    hasPlainLogin
  );
}

export class KeptPage {
  readonly page: Page;
  readonly #key: string;
  readonly #wiper: Wiper;
  readonly #emitters: NodeJS.EventEmitter[];
  readonly #ownListeners: Set<Listener>;
  readonly #scripts: Promise<{ dispose(): Promise<void> }>[] = [];
  /** The addresses of scripts, pictures and the like, which may come from a cache that no mock is asked by. */
  readonly #assets = new Set<string>();
  #hasCachedData = false;
  /** It has had a frame of another origin or a pop-up, whose storage is out of reach. */
  #isSpoilt = false;

  private constructor(page: Page, key: string, origin: string, wiper: Wiper) {
    [this.page, this.#key, this.#wiper] = [page, key, wiper];
    page.context().on("page", () => (this.#isSpoilt = true));
    page.on(
      "framenavigated",
      (frame) => (this.#isSpoilt ||= frame.url().startsWith("http") && originOf(frame.url()) !== origin),
    );
    page.on("response", (response) => {
      if (/script|stylesheet|image|font/.test(response.request().resourceType())) this.#assets.add(response.url());
      else this.#hasCachedData ||= isStorable(response);
    });
    const owners = [
      [page, "addInitScript"],
      [page, "exposeFunction"],
      [page.context(), "addInitScript"],
    ] as const;
    for (const [owner, method] of owners) {
      const add = (Reflect.get(owner, method) as (...values: unknown[]) => ReturnType<Page["addInitScript"]>).bind(
        owner,
      );
      Reflect.set(owner, method, (...values: unknown[]): ReturnType<Page["addInitScript"]> => {
        const adding = add(...values);
        this.#scripts.push(adding);
        return adding;
      });
    }
    this.#emitters = [page, page.context()] as unknown as NodeJS.EventEmitter[];
    this.#ownListeners = new Set(this.#emitters.flatMap(listenersOf).map(([, listener]) => listener));
  }

  static async adopt(page: Page, task: JobTask, options: BrowserContextOptions): Promise<KeptPage> {
    const { origin } = new URL(task.visit.url);
    return new KeptPage(page, keyOf(task, options), origin, await Wiper.attach(page, origin));
  }

  /** Gives one that is set up as a new context with these options would be, if the thread has one. */
  static async take(task: JobTask, options: BrowserContextOptions): Promise<KeptPage | undefined> {
    const key = keyOf(task, options);
    const found = kept.get(key);
    kept.delete(key);
    for (const [otherKey, other] of kept)
      if (!otherKey.includes(task.settings.runId) || kept.size >= MAX_KEPT) other.#close();
    if (!found) return undefined;
    const isSetUp =
      !found.#hasAssetMockedIn(task) &&
      (await found.#setUp(task, options).then(
        () => true,
        () => false,
      ));
    return isSetUp ? found : found.#close();
  }

  /** Gives whether the page is kept. */
  async putAway(task: JobTask, driver: Driver): Promise<boolean> {
    if (this.#isSpoilt || this.#hasAssetMockedIn(task) || this.page.context().serviceWorkers().length > 0) return false;
    // Only a new size makes Playwright emulate the device again, and that resets the screen.
    if (driver.ownsDevice && task.visit.context.screen) return false;
    for (const emitter of this.#emitters) {
      Reflect.deleteProperty(emitter, "emit");
      for (const [event, listener] of listenersOf(emitter))
        if (!this.#ownListeners.has(listener)) emitter.off(event, listener);
    }
    driver.movePointerAway();
    await Promise.all(this.#scripts.splice(0).map(async (script) => (await script).dispose()));
    // Mocks and the guard against writes stay until the app is gone.
    await this.#wiper.leaveApp();
    const [isClean] = await Promise.all([
      this.#wiper.wipe(this.#hasCachedData),
      driver.detach(),
      this.page.context().unrouteAll({ behavior: "ignoreErrors" }),
    ]);
    if (driver.ownsDevice) await this.page.setViewportSize({ width: 1, height: 1 });
    this.#hasCachedData = false;
    if (isClean && !this.#isSpoilt) kept.set(this.#key, this);
    return kept.get(this.#key) === this;
  }

  async #setUp({ auth }: JobTask, { viewport, colorScheme }: BrowserContextOptions): Promise<void> {
    const { cookies = [], origins = [] } = auth?.storageState ?? {};
    await Promise.all([
      viewport && stableText(viewport) !== stableText(this.page.viewportSize()) && this.page.setViewportSize(viewport),
      this.page.emulateMedia({ colorScheme }),
      cookies.length > 0 && this.page.context().addCookies(cookies),
      this.#wiper.setLocalStorage(origins.flatMap(({ localStorage }) => localStorage)),
    ]);
  }

  /** A mock that names only an operation is for data. */
  #hasAssetMockedIn({ visit }: JobTask): boolean {
    const clues = visit.mocks.flatMap(({ url, isDerived }) => (url && !isDerived ? urlClue(url) : []));
    return [...this.#assets].some((url) => clues.some((clue) => url.includes(clue)));
  }

  #close(): undefined {
    kept.delete(this.#key);
    this.page
      .context()
      .close()
      .catch(() => {});
  }
}
