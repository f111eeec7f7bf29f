// One connection to each address for all of a thread's jobs: a Playwright server may start a browser for each.
import type { Browser } from "playwright";
import { connectTo, type RemoteAddress } from "../../src/protocol/browser-address.js";
import { runUnowned } from "../thread/escaped-errors.js";

const kept = new Map<string, Browser>();

export async function keptConnection(remote: RemoteAddress): Promise<Browser> {
  const address = JSON.stringify(remote);
  if (!kept.get(address)?.isConnected()) kept.set(address, await runUnowned(() => connectTo(remote)));
  return kept.get(address) as Browser;
}
