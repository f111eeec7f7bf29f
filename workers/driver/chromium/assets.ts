import { once } from "node:events";
import type { CDPSession } from "playwright";

const TYPES = ["Image", "Font", "Stylesheet"];

/** The images, fonts and style sheets on their way. Playwright tells of one only once a route has seen it, which is too late. */
export class Assets {
  readonly #cdp: CDPSession;
  readonly #open = new Set<string>();
  readonly #events = new EventTarget();
  #starting: Promise<unknown> | undefined;

  constructor(cdp: CDPSession) {
    this.#cdp = cdp;
  }

  /** Those from before this are not seen. */
  async start(): Promise<void> {
    if (!this.#starting) {
      const end = ({ requestId }: { requestId: string }): void => {
        if (this.#open.delete(requestId) && this.#open.size === 0) this.#events.dispatchEvent(new Event("loaded"));
      };
      this.#cdp.on("Network.requestWillBeSent", ({ requestId, type = "" }) => {
        if (TYPES.includes(type)) this.#open.add(requestId);
      });
      this.#cdp.on("Network.loadingFinished", end).on("Network.loadingFailed", end);
    }
    await (this.#starting ??= this.#cdp.send("Network.enable"));
  }

  async untilLoaded(): Promise<void> {
    if (this.#open.size > 0) await once(this.#events, "loaded");
  }
}
