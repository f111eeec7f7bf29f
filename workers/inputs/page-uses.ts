// Whether a page has read the real clock or its cookies. What cannot be asked is taken to have read them.
import type { Page } from "playwright";
import { RUNTIME_KEY, RUNTIME_SCRIPT, type PageUses } from "../common/page-messages.js";
import type { Driver } from "../driver/driver.js";

export interface PageReading extends PageUses {
  text: string;
}

/** Call it before the page loads. Gives the function that asks, once the visit is over. */
export function watchPageUses(
  page: Page,
  isFrozen: boolean,
): (driver: Driver, documents: number) => Promise<PageReading> {
  let hasOtherDocuments = false;
  let hasWorkers = false;
  page.on("frameattached", () => (hasOtherDocuments = true));
  page.on("popup", () => (hasOtherDocuments = true));
  page.on("worker", () => (hasWorkers = true));
  return async (driver, documents) => {
    // Named as ours, so that a shared load does not take this read for the page's.
    const [text, uses] = await driver.evaluate<[string, PageUses | null]>(
      `[document.body?.innerText ?? "", window[Symbol.for("${RUNTIME_KEY}")]?.readUses() ?? null]\n//# sourceURL=${RUNTIME_SCRIPT}`,
    );
    // A service worker keeps the real time, also where the page's is frozen.
    if (page.context().serviceWorkers().length > 0) return { text, clock: true, cookies: true };
    const { clock, cookies } = !uses || hasOtherDocuments || documents > 1 ? { clock: true, cookies: true } : uses;
    return { text, clock: !isFrozen && (clock || hasWorkers), cookies };
  };
}
