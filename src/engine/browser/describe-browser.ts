import { randomUUID } from "node:crypto";
import { connectTo, type BrowserAddress } from "../../protocol/browser-address.js";

/** Differs for any two browsers whose pictures may. One that does not answer is like no other. */
export async function describeBrowser(address: BrowserAddress): Promise<string> {
  try {
    const browser = await connectTo(address);
    const version = browser.version();
    await browser.close();
    return [
      version,
      "endpoint" in address && address.isElsewhere ? "remote" : `${process.platform} ${process.arch}`,
    ].join(" ");
  } catch {
    return randomUUID();
  }
}
