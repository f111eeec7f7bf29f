import { randomUUID } from "node:crypto";
import type { BrowserAddress } from "../../protocol/messages.js";
import { playwright } from "../../shared/playwright.js";

/** Differs for any two browsers whose pictures may. One that does not answer is like no other. */
export async function describeBrowser({ endpoint, remote }: BrowserAddress): Promise<string> {
  try {
    const browser = await playwright().chromium.connect(endpoint, remote);
    const version = browser.version();
    await browser.close();
    return [version, remote ? "remote" : `${process.platform} ${process.arch}`].join(" ");
  } catch {
    return randomUUID();
  }
}
