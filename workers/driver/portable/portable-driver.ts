// The driver for Firefox and WebKit, which uses Playwright's public API alone.
import type { Frame, Page, Request } from "playwright";
import { originOf } from "../../../src/shared/urls.js";
import { RUNTIME_KEY } from "../../common/page-messages.js";
import type { PageCode } from "../code.js";
import type { Driver, Evaluate, TopDocument, World } from "../driver.js";

/** These leave the page as it is. */
const NO_DOCUMENT = [204, 205];
const WORLDS = 'window[Symbol.for("statecraft.worlds")]';

function withoutHash(url: string): string {
  return url.replace(/#.*/, "");
}

/** Worlds are objects in the page's own. They give our scripts the real timers, since the page's stand still. */
function scopeOf(world: World): string {
  return `((${WORLDS} ??= [])[${world}] ??= { __proto__: null, ...window[Symbol.for("${RUNTIME_KEY}")]?.realTimers() })`;
}

export class PortableDriver implements Driver {
  readonly internals = undefined;
  readonly workers = new Set<Evaluate>();
  /** The browser tells of no scripts and rules, so a finding gets no source. An element is its own expression. */
  readonly code: PageCode = {
    scripts: async () => [],
    rulesFor: async () => [],
    findElement: async (expression, world) => `${world} ${expression}`,
    callOn: (element, body) => {
      const [world, expression] = element.split(/ (.*)/s);
      return this.evaluate<never>(`(function () { ${body} }).call(${expression})`, Number(world)).catch(
        () => undefined,
      );
    },
  };
  readonly #page: Page;
  /** By world. */
  readonly #frames: Frame[] = [];
  #listed: Frame[] = [];

  constructor(page: Page) {
    this.#page = page;
  }

  /** Playwright tells of a new document and of a history push alike. Only the first has a request. */
  async watchDocuments(listener: (document: TopDocument) => void): Promise<void> {
    const page = this.#page;
    let coming: Request | undefined;
    let shown = page.url();
    page.on("request", (request) => {
      if (request.isNavigationRequest() && request.frame() === page.mainFrame()) coming = request;
    });
    page.on("response", (response) => {
      if (response.request() === coming && NO_DOCUMENT.includes(response.status())) coming = undefined;
    });
    page.on("framenavigated", (frame) => {
      if (frame !== page.mainFrame()) return;
      const url = frame.url();
      const isRequested = coming !== undefined && withoutHash(coming.url()) === withoutHash(url);
      const isErrorPage = /^about:(net|cert)error/.test(url) || (isRequested && coming?.failure());
      if (isRequested || originOf(url) !== originOf(shown)) {
        listener(
          isErrorPage
            ? { url: "about:neterror", unreachableURL: coming?.url() ?? url }
            : { url, unreachableURL: undefined },
        );
        coming = undefined;
      }
      shown = url;
    });
  }

  onceContentLoaded(listener: () => void): void {
    this.#page.once("domcontentloaded", listener);
  }

  async createWorld(frameId?: string): Promise<World> {
    return this.#frames.push(this.#listed[Number(frameId)] ?? this.#page.mainFrame()) - 1;
  }

  async listOwnFrames(): Promise<string[]> {
    const isOwn = (url: string): boolean => originOf(url) === originOf(this.#page.url()) || url === "about:srcdoc";
    this.#listed = this.#page
      .mainFrame()
      .childFrames()
      .filter((frame) => isOwn(frame.url()));
    return [...this.#listed.keys()].map(String);
  }

  async load(script: string, world: World): Promise<void> {
    const keep = `if (typeof bundle === "object") ${scopeOf(world)}.bundle = bundle`;
    await this.evaluate(`(function () { ${script}\n; ${keep} }).call(window)`, world);
  }

  async evaluate<T>(expression: string, world?: World): Promise<T> {
    const frame = this.#frames[world ?? -1] ?? this.#page.mainFrame();
    const scope = world === undefined ? "" : `with (${scopeOf(world)})`;
    const json = await frame.evaluate<string | undefined>(
      `(async () => { ${scope} return JSON.stringify(await (${expression}\n)) })()`,
    );
    return (json === undefined ? undefined : JSON.parse(json)) as T;
  }

  async detach(): Promise<void> {
    await Promise.all(Array.from(new Set(this.#frames), (frame) => frame.evaluate(`delete ${WORLDS}`)));
  }

  /** These browsers have no pointer until a step moves one. */
  movePointerAway(): void {}

  screenshot(): Promise<Buffer> {
    return this.#page.screenshot({ caret: "initial", timeout: 0 });
  }
}
