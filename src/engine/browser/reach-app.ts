import { connectTo, type BrowserAddress } from "../../protocol/browser-address.js";
import { firstLineOf, StatecraftError } from "../../shared/errors.js";
import { routeURL } from "../../shared/urls.js";

const TIMEOUT_MS = 5000;

/** For an app that Node cannot connect to. The browser still may, through a proxy or its own name rules. */
export async function assertBrowserReaches(
  baseURL: string,
  address: BrowserAddress,
  hint = "Start the app, or correct baseURL or --base-url.",
): Promise<void> {
  const url = routeURL(baseURL, "");
  const browser = await connectTo(address);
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
