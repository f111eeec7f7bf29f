import type { Browser } from "playwright";
import type { Environment } from "../../src/report/environment.js";
import { BROWSER_TITLES, type BrowserName } from "../../src/shared/browsers.js";

const known = new Map<string, Environment>();

function isChromium(browser: Browser): boolean {
  return browser.browserType().name() === "chromium";
}

async function describe(browser: Browser, isLocal: boolean): Promise<{ product: string; userAgent: string }> {
  if (isChromium(browser)) return (await browser.newBrowserCDPSession()).send("Browser.getVersion");
  const page = isLocal ? undefined : await browser.newPage();
  const userAgent = (await page?.evaluate(() => navigator.userAgent)) ?? "";
  await page?.close();
  return { product: `${BROWSER_TITLES[browser.browserType().name() as BrowserName]}/${browser.version()}`, userAgent };
}

/** Asked of the browser, which may run on another machine. */
export async function environmentOf(browser: Browser, name: string, isLocal: boolean): Promise<Environment> {
  const platformOf = (userAgent: string): string =>
    userAgent.includes("Windows") ? "win32" : userAgent.includes("Macintosh") ? "darwin" : "linux";
  if (!known.has(name)) {
    const { product, userAgent } = await describe(browser, isLocal);
    known.set(name, { platform: isLocal ? process.platform : platformOf(userAgent), browser: product });
  }
  return known.get(name) as Environment;
}

/** One round trip, which rejects if the browser is gone. */
export async function pingBrowser(browser: Browser): Promise<void> {
  await (isChromium(browser) ? browser.newBrowserCDPSession() : (await browser.newContext()).close());
}
