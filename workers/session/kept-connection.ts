// One connection for all of a thread's jobs: a Playwright server starts a browser for each.
import type { Browser } from "playwright";
import { connectTo, type RemoteAddress } from "../../src/protocol/browser-address.js";
import { runUnowned } from "../thread/escaped-errors.js";

let kept: { address: string; browser: Browser } | undefined;

export async function keptConnection(remote: RemoteAddress): Promise<Browser> {
  const address = JSON.stringify(remote);
  if (kept?.address === address && kept.browser.isConnected()) return kept.browser;
  await kept?.browser.close().catch(() => {});
  kept = { address, browser: await runUnowned(() => connectTo(remote)) };
  return kept.browser;
}
