import type { Browser } from "playwright";
import type { Environment } from "../../src/report/environment.js";

let known: { name: string; environment: Environment } | undefined;

/** Asked of the browser, which may run on another machine. */
export async function environmentOf(browser: Browser, name: string): Promise<Environment> {
  if (known?.name === name) return known.environment;
  const { product, userAgent } = await (await browser.newBrowserCDPSession()).send("Browser.getVersion");
  const platform = userAgent.includes("Windows") ? "win32" : userAgent.includes("Macintosh") ? "darwin" : "linux";
  known = { name, environment: { platform, browser: product } };
  return known.environment;
}

/** One round trip, which rejects if the browser is gone. */
export async function pingBrowser(browser: Browser): Promise<void> {
  await browser.newBrowserCDPSession();
}
