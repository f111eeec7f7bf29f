import type { LaunchOptions } from "playwright";
import { connectTo, type RemoteAddress } from "../../protocol/browser-address.js";
import { redactText } from "../../report/redact.js";
import { BROWSER_TITLES, type BrowserName } from "../../shared/browsers.js";
import { firstLineOf, messageOf, StatecraftError } from "../../shared/errors.js";
import type { RunningBrowser } from "./shared-browser.js";

const CONNECT_TIMEOUT_MS = 30_000;

/** Connects once, so that a wrong address is one clear error rather than a failure in every cell. */
export async function reachRemoteBrowser(
  endpoint: string,
  browser: BrowserName,
  launchOptions: LaunchOptions,
): Promise<RunningBrowser> {
  const address: RemoteAddress = {
    endpoint,
    browser,
    isElsewhere: true,
    options: { exposeNetwork: "<loopback>", timeout: CONNECT_TIMEOUT_MS, launchOptions },
  };
  try {
    await (await connectTo(address)).close();
    return { address: () => address, stop: async () => {} };
  } catch (cause) {
    const { origin, pathname } = new URL(endpoint);
    const versions = [...messageOf(cause).matchAll(/(?:server|client) version: \S+/g)].join(", ");
    // The path is the server's password.
    const reason = redactText(
      (versions || firstLineOf(cause).replace("browserType.connect: ", "")).replaceAll(origin + pathname, origin),
    );
    const hint = `Check the address, and that \`playwright run-server\` runs there with ${BROWSER_TITLES[browser]} installed, in the same minor version as Statecraft's Playwright.`;
    throw new StatecraftError("CONNECT_FAILED", `Could not use the Playwright server at ${origin}: ${reason}`, hint);
  }
}
