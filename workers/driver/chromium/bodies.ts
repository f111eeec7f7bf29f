import type { CDPSession } from "playwright";
import { LIMITS } from "../../../src/shared/limits.js";
import { STREAM_TYPE, type PageRequest } from "../../common/page-messages.js";

/** The bodies that Playwright cannot give: a large one, which Chromium drops, and one that has not ended. */
export class Bodies {
  readonly #cdp: CDPSession;
  readonly #requestIds = new Map<string, string>();
  readonly #streams = new Map<string, Promise<string[]>>();

  constructor(cdp: CDPSession) {
    this.#cdp = cdp;
  }

  async start(): Promise<void> {
    this.#cdp.on("Network.requestWillBeSent", ({ requestId, request: { method, url, postData = "" } }) => {
      this.#requestIds.set([method, url, postData].join(" "), requestId);
    });
    this.#cdp.on("Network.responseReceived", ({ requestId, response }) => {
      if (STREAM_TYPE.test(response.mimeType)) void this.#follow(requestId);
    });
    this.#cdp.on("Network.dataReceived", ({ requestId, data }) => {
      if (data) void this.#streams.get(requestId)?.then((chunks) => chunks.push(data));
    });
    // Text may take two bytes a character there.
    const maxResourceBufferSize = LIMITS.dataFileBytes * 2;
    await this.#cdp.send("Network.enable", { maxResourceBufferSize, maxTotalBufferSize: maxResourceBufferSize * 4 });
  }

  async read(request: PageRequest): Promise<Buffer> {
    const requestId = this.#idOf(request);
    const chunks = (await this.#streams.get(requestId)) ?? [];
    if (chunks.length > 0) return this.readSoFar(request);
    const { body, base64Encoded } = await this.#cdp.send("Network.getResponseBody", { requestId });
    return Buffer.from(body, base64Encoded ? "base64" : "utf8");
  }

  async readSoFar(request: PageRequest): Promise<Buffer> {
    const chunks = await this.#follow(this.#idOf(request));
    return Buffer.concat(chunks.map((chunk) => Buffer.from(chunk, "base64")));
  }

  #idOf({ method, url, body = "" }: PageRequest): string {
    return this.#requestIds.get([method, url, body].join(" ")) ?? "";
  }

  /** It fails if the body has just ended. */
  #follow(requestId: string): Promise<string[]> {
    const chunks =
      this.#streams.get(requestId) ??
      this.#cdp.send("Network.streamResourceContent", { requestId }).then(
        ({ bufferedData }) => [bufferedData],
        () => [],
      );
    this.#streams.set(requestId, chunks);
    return chunks;
  }
}
