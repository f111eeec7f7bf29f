// Serves the report, and nothing else, so that an open page can be told when there is a new one.
import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import http, { type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { storedFile } from "../output/stored-scan.js";
import { isOwnFile } from "../report/artifacts.js";
import { ARTIFACTS_FOLDER, HTML_REPORT, OUTPUT_FOLDER } from "../report/output-paths.js";

const HEADERS = {
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
  "cross-origin-resource-policy": "same-origin",
  "x-frame-options": "DENY",
};
const PAGE = path.posix.relative(OUTPUT_FOLDER, HTML_REPORT);
const WAITING_PAGE = `<!doctype html><meta charset="utf-8"><title>Statecraft</title><body>The first scan is running.</body>`;

export class LiveReport {
  readonly #folder: string;
  /** Keeps the other users of the machine out. */
  readonly #prefix = `/${randomUUID()}/`;
  readonly #followers = new Set<ServerResponse>();
  readonly #server = http.createServer(
    (request, response) => void this.#respond(request, response).catch(() => response.writeHead(404, HEADERS).end()),
  );
  #edition = 0;

  constructor(cwd: string) {
    this.#folder = path.join(cwd, OUTPUT_FOLDER);
  }

  get #host(): string {
    return `127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Gives the report's address. */
  async open(): Promise<string> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://${this.#host}${this.#prefix}${PAGE}`;
  }

  announce(): void {
    this.#edition++;
    for (const follower of this.#followers) follower.write(`data: ${this.#edition}\n\n`);
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #respond({ method, url = "", headers }: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const isForeign =
      headers.host !== this.#host ||
      (headers.origin !== undefined && headers.origin !== `http://${this.#host}`) ||
      String(headers["sec-fetch-site"]).endsWith("-site");
    if (isForeign || method !== "GET") return response.writeHead(403, HEADERS).end();
    const [wanted = ""] = url.startsWith(this.#prefix) ? url.slice(this.#prefix.length).split("?") : [];
    if (wanted === "editions") {
      response.writeHead(200, { ...HEADERS, "content-type": "text/event-stream" }).write(`data: ${this.#edition}\n\n`);
      return this.#followers.add(response.on("close", () => this.#followers.delete(response)));
    }
    const reportPath = `${OUTPUT_FOLDER}/${wanted}`;
    const isPicture =
      reportPath.startsWith(`${ARTIFACTS_FOLDER}/`) &&
      wanted.endsWith(".png") &&
      isOwnFile(reportPath.slice(ARTIFACTS_FOLDER.length + 1));
    if (wanted !== PAGE && !isPicture) return response.writeHead(404, HEADERS).end();
    const body = isPicture ? await this.#read(reportPath) : await this.#page();
    return response
      .writeHead(200, { ...HEADERS, "content-type": isPicture ? "image/png" : "text/html; charset=utf-8" })
      .end(body);
  }

  async #read(reportPath: string): Promise<Buffer> {
    return readFile(storedFile(this.#folder, reportPath));
  }

  /** The filters and the open cell are in the page's address, and so outlive a reload. */
  async #page(): Promise<string> {
    const script = `new EventSource("../editions").onmessage = ({ data }) => data === "${this.#edition}" || location.reload();`;
    const hash = createHash("sha256").update(script).digest("base64");
    const html = await this.#read(HTML_REPORT).then(String, () => WAITING_PAGE);
    return `${html.replace("script-src ", `connect-src 'self'; script-src 'sha256-${hash}' `)}<script>${script}</script>`;
  }
}
