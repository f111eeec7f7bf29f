import type { Browser } from "playwright";
import type { Environment } from "../../src/report/environment.js";

let known: Environment | undefined;

/** Asked of the browser, which may run on another machine. */
export async function environmentOf(browser: Browser): Promise<Environment> {
  if (known) return known;
  const { product, userAgent } = await (await browser.newBrowserCDPSession()).send("Browser.getVersion");
  const platform = userAgent.includes("Windows") ? "win32" : userAgent.includes("Macintosh") ? "darwin" : "linux";
  return (known = { platform, browser: product });
}
