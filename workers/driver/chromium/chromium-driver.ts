// The driver that speaks Chromium's protocol to a page.
import type { CDPSession, Page } from "playwright";
import { THREAD_BINDING } from "../../common/page-messages.js";
import type {
  Device,
  DownloadLimits,
  Driver,
  Evaluate,
  Interception,
  Internals,
  PausedRequest,
  TopDocument,
  WorkerKind,
  World,
} from "../driver.js";
import { interceptRequests } from "./intercept.js";
import { Assets } from "./assets.js";
import { Bodies } from "./bodies.js";
import { metricsOf } from "./device.js";
import { ChromiumCode } from "./code.js";
import { exposeFunction, ignoreGone, runBeforeFirstScript, watchChildren, type Channel } from "./children.js";
import { download } from "./download.js";

async function evaluateOn<T>(channel: Channel, expression: string, world?: World): Promise<T> {
  const { result, exceptionDetails } = await channel.send("Runtime.evaluate", {
    expression,
    contextId: world,
    awaitPromise: true,
    returnByValue: true,
  });
  if (exceptionDetails)
    throw new Error(exceptionDetails.exception?.description?.split("\n")[0] ?? exceptionDetails.text);
  return result.value as T;
}

export class ChromiumDriver implements Driver, Internals {
  readonly internals = this;
  readonly assets: Assets;
  readonly bodies: Bodies;
  readonly code: ChromiumCode;
  readonly workers = new Set<Evaluate>();
  readonly #cdp: CDPSession;
  #ownsDevice = false;
  #worlds = 0;
  #topFrameId = "";
  #decide: ((paused: PausedRequest) => Promise<Interception>) | undefined;

  private constructor(cdp: CDPSession) {
    this.assets = new Assets(cdp);
    this.#cdp = cdp;
    this.bodies = new Bodies(cdp);
    this.code = new ChromiumCode(cdp);
  }

  static async attach(page: Page): Promise<ChromiumDriver> {
    return new ChromiumDriver(await page.context().newCDPSession(page));
  }

  get events(): object {
    return this.#cdp;
  }

  async watchDocuments(listener: (document: TopDocument) => void): Promise<void> {
    this.#cdp.on("Page.frameNavigated", ({ frame }) => {
      if (frame.parentId) return;
      this.#topFrameId = frame.id;
      listener({ url: frame.url + (frame.urlFragment ?? ""), unreachableURL: frame.unreachableUrl });
    });
    await this.#cdp.send("Page.enable");
  }

  onceContentLoaded(listener: () => void): void {
    this.#cdp.once("Page.domContentEventFired", listener);
  }

  intercept(decide: (paused: PausedRequest) => Promise<Interception>): Promise<void> {
    this.#decide = decide;
    return interceptRequests(this.#cdp, decide);
  }

  prepareWorkers(script: (kind: WorkerKind) => string, answer: (question: never) => unknown): Promise<void> {
    return watchChildren(this.#cdp, (child, kind) => {
      const evaluate: Evaluate = (expression) => evaluateOn(child, expression);
      const decide = this.#decide;
      // A plain worker's requests pass through its page.
      if (kind === "service worker" && decide)
        interceptRequests(child, (paused) => decide({ ...paused, isFromServiceWorker: true })).catch(ignoreGone);
      child.on("close", () => this.workers.delete(evaluate));
      return runBeforeFirstScript(child, () => {
        this.workers.add(evaluate);
        return exposeFunction(child, THREAD_BINDING, answer) + script(kind);
      }).catch(() => void this.workers.delete(evaluate));
    });
  }

  download(url: string, limits: DownloadLimits): Promise<Buffer> {
    return download(this.#cdp, this.#topFrameId, url, limits);
  }

  async scaleFonts(scale: number): Promise<void> {
    await this.#cdp.send("Page.setFontSizes", { fontSizes: { standard: 16 * scale, fixed: 13 * scale } });
  }

  async load(script: string, world: World): Promise<void> {
    await this.evaluate(`${script}\n;0`, world);
  }

  detach(): Promise<void> {
    return this.#cdp.detach();
  }

  async createWorld(given?: string): Promise<World> {
    const frameId = given ?? (this.#topFrameId ||= (await this.#cdp.send("Page.getFrameTree")).frameTree.frame.id);
    const worldName = `statecraft-${this.#worlds++}`;
    return (await this.#cdp.send("Page.createIsolatedWorld", { frameId, worldName })).executionContextId;
  }

  async listOwnFrames(): Promise<string[]> {
    const { frame: top, childFrames = [] } = (await this.#cdp.send("Page.getFrameTree")).frameTree;
    const isOwn = ({ securityOrigin, url }: typeof top): boolean =>
      securityOrigin === top.securityOrigin || url === "about:srcdoc";
    return childFrames.flatMap(({ frame }) => (isOwn(frame) ? frame.id : []));
  }

  /** One round trip, where page.evaluate first injects helpers of its own. */
  evaluate<T>(expression: string, world?: World): Promise<T> {
    return evaluateOn(this.#cdp, expression, world);
  }

  movePointerAway(): void {
    // It fails only if the page is gone.
    this.#cdp.send("Input.dispatchMouseEvent", { type: "mouseMoved", x: -1, y: -1 }).catch(() => {});
  }

  /** A clip would end the emulation that another session has set, so it takes none. */
  async screenshot(device: Device): Promise<Buffer> {
    if (device.deviceScaleFactor === 1 && !this.#ownsDevice) {
      const png = await this.#capture();
      // A page that has gone fullscreen has a window of another size.
      if (png.readUInt32BE(16) === device.width && png.readUInt32BE(20) === device.height) return png;
    }
    // The protocol scales a picture only for a session that has set the scale. The page sees no change.
    this.#ownsDevice = true;
    await this.#cdp.send("Emulation.setDeviceMetricsOverride", metricsOf(device));
    return this.#capture();
  }

  async #capture(): Promise<Buffer> {
    const { data } = await this.#cdp.send("Page.captureScreenshot", { format: "png", optimizeForSpeed: true });
    return Buffer.from(data, "base64");
  }
}
