// A Playwright server starts a browser for each connection, so a thread keeps one for all its cells.
import type { Browser } from "playwright";
import { playwright } from "../src/contracts/playwright.js";
import type { BrowserAddress } from "../src/contracts/cell.js";
import { runUnowned } from "./strays.js";

let line: Browser | undefined;

export async function remoteLine({ endpoint, remote }: BrowserAddress): Promise<Browser> {
  if (!line?.isConnected()) line = await runUnowned(() => playwright().chromium.connect(endpoint, remote));
  return line;
}
