// One connection for all of a thread's jobs: a Playwright server starts a browser for each.
import type { Browser } from "playwright";
import type { BrowserAddress } from "../../src/protocol/messages.js";
import { playwright } from "../../src/shared/playwright.js";
import { runUnowned } from "../thread/escaped-errors.js";

let kept: { address: string; browser: Browser } | undefined;

export async function keptConnection({ endpoint, remote }: BrowserAddress): Promise<Browser> {
  const address = JSON.stringify([endpoint, remote]);
  if (kept?.address === address && kept.browser.isConnected()) return kept.browser;
  await kept?.browser.close().catch(() => {});
  kept = { address, browser: await runUnowned(() => playwright().chromium.connect(endpoint, remote)) };
  return kept.browser;
}
