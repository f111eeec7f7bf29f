// A Playwright server starts a browser for each connection, so a thread keeps one for all its cells.
import type { Browser } from "playwright";
import type { BrowserAddress } from "../../src/protocol/cell.js";
import { playwright } from "../../src/shared/playwright.js";
import { runUnowned } from "../thread/escaped-errors.js";

let line: Browser | undefined;

export async function remoteLine({ endpoint, remote }: BrowserAddress): Promise<Browser> {
  if (!line?.isConnected()) line = await runUnowned(() => playwright().chromium.connect(endpoint, remote));
  return line;
}
