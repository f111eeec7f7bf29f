// Serves a report on loopback, tells its page of news, and takes the reviewer's decisions.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import http, { type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { json } from "node:stream/consumers";
import * as v from "valibot";
import { HTML_REPORT, OUTPUT_FOLDER } from "../report/output-paths.js";
import { toStatecraftError } from "../shared/errors.js";
import { LIMITS } from "../shared/limits.js";
import type { Review } from "./review.js";

const HEADERS = {
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
  "cross-origin-resource-policy": "same-origin",
  "x-frame-options": "DENY",
};
const PAGE = path.posix.relative(OUTPUT_FOLDER, HTML_REPORT);

const decisionSchema = v.object({
  action: v.picklist(["accepted", "rejected", "undo"]),
  ids: v.array(v.pipe(v.string(), v.slug())),
  pictures: v.string(),
});

function send(response: ServerResponse, status: number, type?: string, body?: string | Buffer): void {
  response.writeHead(status, { ...HEADERS, ...(type && { "content-type": type }) }).end(body);
}

export class ReviewServer {
  readonly #review: Review;
  /** Keeps the other users of the machine out. */
  readonly #prefix = `/${randomUUID()}/`;
  readonly #followers = new Set<ServerResponse>();
  readonly #server = http.createServer(
    (request, response) => void this.#respond(request, response).catch(() => send(response, 404)),
  );

  constructor(review: Review) {
    this.#review = review;
    review.on("news", () => {
      for (const follower of this.#followers) this.#tell(follower);
    });
  }

  get #host(): string {
    return `127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Gives the report's address. */
  async open(): Promise<string> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://${this.#host}${this.#prefix}${PAGE}`;
  }

  /** A decision that is being stored is finished first. */
  async close(): Promise<void> {
    this.#server.close();
    await this.#review.idle();
    this.#server.closeAllConnections();
  }

  #tell(follower: ServerResponse): void {
    follower.write(`data: ${JSON.stringify(this.#review.state)}\n\n`);
  }

  async #respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url = "", headers } = request;
    const isOwnPage = headers.origin === `http://${this.#host}`;
    const isForeign =
      headers.host !== this.#host ||
      (headers.origin !== undefined && !isOwnPage) ||
      String(headers["sec-fetch-site"]).endsWith("-site");
    const [wanted = ""] = url.startsWith(this.#prefix) ? url.slice(this.#prefix.length).split("?") : [];
    const isDecision = method === "POST" && wanted === "decisions" && isOwnPage;
    if (isForeign || (method !== "GET" && !isDecision)) return send(response, 403);
    if (isDecision) return this.#takeDecision(request, response);
    if (wanted === PAGE) return send(response, 200, "text/html; charset=utf-8", await this.#review.page());
    if (wanted !== "news") return send(response, 200, "image/png", await this.#review.picture(wanted));
    response.writeHead(200, { ...HEADERS, "content-type": "text/event-stream" });
    this.#followers.add(response.on("close", () => this.#followers.delete(response)));
    this.#tell(response);
  }

  async #takeDecision(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!(Number(request.headers["content-length"]) <= LIMITS.decisionBytes)) return send(response, 413);
    const decision = v.safeParse(decisionSchema, await json(request).catch(() => undefined));
    if (!decision.success) return send(response, 400);
    try {
      await this.#review.decide(decision.output);
      send(response, 200, "application/json", JSON.stringify(this.#review.state));
    } catch (error) {
      const { message, hint } = toStatecraftError(error);
      send(response, 409, "text/plain; charset=utf-8", `${message} ${hint}`);
    }
  }
}
