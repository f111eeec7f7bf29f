import type { CDPSession } from "playwright";
import { LIMITS } from "../../src/shared/limits.js";
import type { PageRequest } from "../common/page-messages.js";

/** Chromium drops a large body before Playwright can ask for it, so this session keeps those in a buffer of its own. */
export class LargeBodies {
  readonly #cdp: CDPSession;
  readonly #requestIds = new Map<string, string>();

  constructor(cdp: CDPSession) {
    this.#cdp = cdp;
  }

  async start(): Promise<void> {
    this.#cdp.on("Network.requestWillBeSent", ({ requestId, request: { method, url, postData = "" } }) => {
      this.#requestIds.set([method, url, postData].join(" "), requestId);
    });
    // Text may take two bytes a character there.
    const maxResourceBufferSize = LIMITS.dataFileBytes * 2;
    await this.#cdp.send("Network.enable", { maxResourceBufferSize, maxTotalBufferSize: maxResourceBufferSize * 4 });
  }

  async read({ method, url, body = "" }: PageRequest): Promise<Buffer> {
    const requestId = this.#requestIds.get([method, url, body].join(" ")) ?? "";
    const { body: content, base64Encoded } = await this.#cdp.send("Network.getResponseBody", { requestId });
    return Buffer.from(content, base64Encoded ? "base64" : "utf8");
  }
}
