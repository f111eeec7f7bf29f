import type { BrowserAddress } from "../../protocol/messages.js";
import { firstLineOf, StatecraftError } from "../../shared/errors.js";
import { playwright } from "../../shared/playwright.js";
import { routeURL } from "../../shared/urls.js";

const TIMEOUT_MS = 5000;

/** For an app that Node cannot connect to. The browser still may, through a proxy or its own name rules. */
export async function assertBrowserReaches(
  baseURL: string,
  { endpoint, remote }: BrowserAddress,
  hint = "Start the app, or correct baseURL or --base-url.",
): Promise<void> {
  const { chromium } = playwright();
  const url = routeURL(baseURL, "");
  const browser = await chromium.connect(endpoint, remote);
  try {
    // The app is not to start, and write, in a page that nothing guards.
    const page = await browser.newPage({ javaScriptEnabled: false });
    await page.goto(url, { waitUntil: "commit", timeout: TIMEOUT_MS }).catch((cause: unknown) => {
      const reason = /net::\w+/.exec(firstLineOf(cause))?.[0] ?? `no answer in ${TIMEOUT_MS} ms`;
      // The server did answer, if only with a refusal.
      if (/HTTP_RESPONSE_CODE|AUTH_CREDENTIALS|ERR_ABORTED|ERR_CERT/.test(reason)) return;
      throw new StatecraftError("APP_UNREACHABLE", `Nothing answers at ${url} (${reason}).`, hint, { cause });
    });
  } finally {
    await browser.close();
  }
}
