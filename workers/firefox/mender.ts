// The messages that the bridge changes. Each is a difference between what Playwright expects and what Firefox does.
import { setTimeout as sleep } from "node:timers/promises";
import { originOf } from "../../src/shared/urls.js";
import { DETAILS_HEADER, type RequestDetails } from "../common/bridged-request.js";
import { TICKET_HEADER } from "../common/server-messages.js";
import { BACKSTOP } from "./backstop.js";

interface Bytes {
  type: "string" | "base64";
  value: string;
}
interface BidiRequest {
  request: string;
  url: string;
  method: string;
  headers: { name: string; value: Bytes }[];
  destination: string;
  initiatorType: string | null;
}
export interface Message {
  id?: number;
  type?: string;
  method?: string;
  params?: Record<string, unknown>;
  result?: Record<string, unknown>;
  error?: string;
}
interface Capabilities {
  browserVersion: string;
}
type Post = (message: Message) => void;

const OLDEST_VERSION = 153;
/** Far past the ids of Playwright's own commands. */
const FIRST_ID = 2 ** 30;
const [WINDOW_TRIES, WINDOW_PAUSE_MS] = [100, 50];
/** How Firefox words an uncaught error. Its own complaints, such as of a font or a policy, come as the same event. */
const UNCAUGHT = /^([\w$.]+(: |:?$)|uncaught exception)/;

/** Playwright takes all of these for documents. */
function typeOf(
  { destination, initiatorType, headers, method }: BidiRequest,
  isNavigation: boolean,
): string | undefined {
  if (destination !== "" || initiatorType !== null || isNavigation) return undefined;
  const header = (wanted: string): string | undefined =>
    headers.find(({ name }) => name.toLowerCase() === wanted)?.value.value;
  if (header("sec-websocket-key")) return "websocket";
  return header("accept") === "text/event-stream" ? "eventsource" : method === "GET" ? "other" : "ping";
}

export class Mender {
  readonly #toFirefox: Post;
  readonly #toPlaywright: Post;
  readonly #end: (reason?: unknown) => void;
  readonly #answers = new Map<number, (answer: Message) => void>();
  /** The origin that each open request was first for, and whether a redirect has left it. */
  readonly #origins = new Map<unknown, { first: string | undefined; hasLeft: boolean }>();
  #nextId = FIRST_ID;
  /** Events keep their order while one waits for its body. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(toFirefox: Post, toPlaywright: Post, end: (reason?: unknown) => void) {
    [this.#toFirefox, this.#toPlaywright, this.#end] = [toFirefox, toPlaywright, end];
  }

  async toFirefox(message: Message): Promise<void> {
    const { id, method, params = {} } = message;
    if (method === "browser.close") return this.#end();
    // A context's colour scheme is a preference, with which this Firefox was started.
    if (method === "emulation.setMediaFeaturesOverride" && params.userContexts)
      return this.#toPlaywright({ id, type: "success", result: {} });
    if (method === "network.addDataCollector") params.dataTypes = ["request", "response"];
    if (method === "network.continueRequest" && params.headers) {
      const ours = [DETAILS_HEADER, this.#origins.get(params.request)?.hasLeft && TICKET_HEADER];
      params.headers = (params.headers as BidiRequest["headers"]).filter(({ name }) => !ours.includes(name));
    }
    if (method === "browsingContext.create") return this.toPlaywright({ ...(await this.#openWindow(params)), id });
    this.#toFirefox(message);
  }

  toPlaywright(message: Message): void {
    const { id = 0 } = message;
    if (id >= FIRST_ID) {
      this.#answers.get(id)?.(message);
      return void this.#answers.delete(id);
    }
    const mending = this.#mend(message);
    this.#queue = Promise.all([mending, this.#queue]).then(() => this.#toPlaywright(message), this.#end);
  }

  #ask(method: string, params: Record<string, unknown>): Promise<Message> {
    const id = this.#nextId++;
    this.#toFirefox({ id, method, params });
    return new Promise((resolve) => this.#answers.set(id, resolve));
  }

  /** Firefox fails to, before it has done anything, while another window is opening or closing. */
  async #openWindow(params: Record<string, unknown>): Promise<Message> {
    for (let tries = 1; ; tries++) {
      const answer = await this.#ask("browsingContext.create", params);
      if (answer.error !== "unknown error" || tries === WINDOW_TRIES) return answer;
      await sleep(WINDOW_PAUSE_MS);
    }
  }

  async #startSession({ browserVersion }: Capabilities): Promise<void> {
    if (Number.parseInt(browserVersion, 10) < OLDEST_VERSION)
      throw new Error(`This is Firefox ${browserVersion}, and Statecraft needs ${OLDEST_VERSION} or later.`);
    const tree = await this.#ask("browsingContext.getTree", { maxDepth: 0, "moz:scope": "chrome" });
    const [window] = (tree.result?.contexts ?? []) as { context: string }[];
    const target = { context: window?.context };
    const answer = await this.#ask("script.evaluate", { expression: BACKSTOP, target, awaitPromise: false });
    if (answer.result?.type !== "success") throw new Error("This Firefox cannot be made to hold writes back.");
  }

  async #mend({ method, params = {}, result }: Message): Promise<void> {
    if (result?.capabilities) await this.#startSession(result.capabilities as Capabilities);
    const request = params.request as BidiRequest;
    if (method === "network.beforeRequestSent") await this.#addDetails(request, params.navigation !== null);
    const status = (params.response as { status?: number } | undefined)?.status ?? 0;
    if (method === "network.fetchError" || (method === "network.responseCompleted" && Math.floor(status / 100) !== 3))
      this.#origins.delete(request.request);
    if (method === "log.entryAdded" && params.type === "javascript" && !UNCAUGHT.test(String(params.text)))
      Object.assign(params, { type: "console", method: params.level, args: [{ type: "string", value: params.text }] });
  }

  async #addDetails(request: BidiRequest, isNavigation: boolean): Promise<void> {
    const origin = originOf(request.url);
    const { first = origin, hasLeft = false } = this.#origins.get(request.request) ?? {};
    this.#origins.set(request.request, { first, hasLeft: hasLeft || origin !== first });
    const mayHaveBody = !/^(GET|HEAD|OPTIONS)$/.test(request.method);
    const answer = mayHaveBody
      ? await this.#ask("network.getData", { request: request.request, dataType: "request" })
      : {};
    const bytes = answer.result?.bytes as Bytes | undefined;
    const details: RequestDetails = {
      type: typeOf(request, isNavigation),
      body: bytes?.type === "string" ? Buffer.from(bytes.value).toString("base64") : bytes?.value,
    };
    if (details.type ?? details.body)
      request.headers.push({ name: DETAILS_HEADER, value: { type: "string", value: JSON.stringify(details) } });
  }
}
