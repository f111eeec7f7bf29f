// Takes a page back to where a new one starts.
import type { CDPSession, Page } from "playwright";
import { interceptRequests } from "./intercept.js";
import { makeWorldsThrough } from "./worlds.js";

const BLANK_PATH = "/statecraft-blank-page";
const BLANK = {
  status: 200,
  headers: { "content-type": "text/html" },
  body: Buffer.from('<link rel="icon" href="data:,">'),
};

export class Wiper {
  readonly #page: Page;
  readonly #cdp: CDPSession;
  readonly #origin: string;

  private constructor(page: Page, cdp: CDPSession, origin: string) {
    [this.#page, this.#cdp, this.#origin] = [page, cdp, origin];
  }

  static async attach(page: Page, origin: string): Promise<Wiper> {
    const cdp = await page.context().newCDPSession(page);
    await interceptRequests(cdp, () => BLANK, origin + BLANK_PATH);
    makeWorldsThrough(page, cdp);
    return new Wiper(page, cdp, origin);
  }

  /** For an empty page of the app's origin, which its server never hears of. The tab's storage can be reached from there. */
  async leaveApp(): Promise<void> {
    await this.#page.goto(this.#origin + BLANK_PATH, { waitUntil: "commit" });
  }

  /** Call it after `leaveApp`, since a page may store something as it goes. Gives whether nothing is left. */
  async wipe(clearsCache: boolean): Promise<boolean> {
    const expression = `(async () => {
      sessionStorage.clear();
      localStorage.clear();
      window.name = "";
      return (await navigator.serviceWorker?.getRegistrations())?.length ?? 0;
    })()`;
    const { result } = await this.#cdp.send("Runtime.evaluate", { expression, awaitPromise: true });
    await Promise.all([
      this.#cdp.send("Storage.clearDataForOrigin", { origin: this.#origin, storageTypes: "all" }),
      this.#cdp.send("Network.clearBrowserCookies"),
      this.#cdp.send("Page.resetNavigationHistory"),
      clearsCache && this.#cdp.send("Network.clearBrowserCache"),
    ]);
    return result.value === 0;
  }

  async setLocalStorage(items: { name: string; value: string }[]): Promise<void> {
    const expression = `for (const { name, value } of ${JSON.stringify(items)}) localStorage.setItem(name, value)`;
    if (items.length > 0) await this.#cdp.send("Runtime.evaluate", { expression });
  }
}
