// A GET that a click sets off may be a command, and its protocol does not tell. It goes out only once the page has shown
// that it wants the answer in order to display it.
import type { Control } from "../../src/protocol/control.js";
import type { Change } from "../../src/protocol/explore.js";
import type { Visit } from "../../src/protocol/visit.js";
import { isIdSegment } from "../../src/shared/id-segments.js";
import { originOf } from "../../src/shared/urls.js";
import type { PageRequest } from "../common/page-messages.js";
import { operationsOf } from "../mocks/codecs/all.js";
import { isPrefetch, urlMatcher } from "../mocks/match.js";
import { isAnalytics, repeatKey } from "../network/kinds.js";
import { frameOf, type Exchange } from "../network/log.js";
import { NO_CONTENT, type Verdict } from "../mocks/replies.js";
import type { Network } from "../network/network.js";
import { isLoaderOf } from "../probe/call-names.js";

const STAND_IN_IMAGE = {
  status: 200,
  headers: { "content-type": "image/svg+xml", "cache-control": "no-store" },
  body: Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32"/>'),
};
const FILE = /\.([cm]?[jt]sx?|vue|svelte|css|wasm|html|json|png|jpe?g|gif|webp|avif|svg|ico)$/i;
/** These only tell a cache which version is meant. */
const VERSION_PARAMETER = /^(t|v|ver|dpl|_)$/;

function pointsAtRecord(url: string): boolean {
  const { pathname, searchParams } = new URL(url);
  return [...pathname.split("/"), ...searchParams.values()].some(isIdSegment);
}

/** A bundler's names look like ids, so only a number among its folders or its parameters makes it a record's. */
function isStaticFile(url: string): boolean {
  const { pathname, searchParams } = new URL(url);
  const values = [...searchParams].flatMap(([name, value]) => (VERSION_PARAMETER.test(name) ? [] : value));
  return FILE.test(pathname) && ![...pathname.split("/"), ...values].some((part) => /^\d+$/.test(part));
}

/** Watches what one control after another asks for. */
export class NewReads {
  /** The page that the last control tried to load. */
  document: string | undefined;
  /** Those that it asked for. No picture is taken, so each got a stand-in. */
  images: string[] = [];
  readonly #visit: Visit;
  readonly #readAtLoad: Set<string>;
  #held: { exchange: Exchange; settle: (verdict: Verdict) => void }[] | undefined;

  constructor(network: Network, visit: Visit) {
    this.#visit = visit;
    this.#readAtLoad = new Set(network.log.exchanges.map(({ request }) => repeatKey(request)));
    network.veto = (exchange) => this.#judge(exchange);
  }

  /** Call it before a control is pressed. A tab or an opener says by its markup that it shows something. */
  begin({ kind }: Pick<Control, "kind">): void {
    [this.document, this.images] = [undefined, []];
    this.#held = kind === "tab" || kind === "opener" ? undefined : [];
  }

  /** Lets the next reads go out. Those that are still held never do. */
  trust(): void {
    this.end(undefined);
    this.#held = undefined;
  }

  get isHolding(): boolean {
    return Boolean(this.#held?.length);
  }

  /**
   * Lets the held requests go if something has opened for their answers. Otherwise it drops them, and gives the first.
   * A note beside the control may as well say that the deed is done, so that is too little for a request about a record.
   */
  end(change: Change | undefined): PageRequest | undefined {
    const held = this.#held ?? [];
    const isOverlay = change?.kind === "dialog" || change?.kind === "menu";
    const isWanted =
      isOverlay || (change?.kind === "panel" && !held.some(({ exchange }) => pointsAtRecord(exchange.request.url)));
    // A command may be tried again, or come after a delay.
    this.#held &&= isWanted ? undefined : [];
    for (const { exchange, settle } of held) {
      exchange.isHeld = false;
      settle(isWanted ? "send" : "block");
    }
    return isWanted ? undefined : held[0]?.exchange.request;
  }

  #judge(exchange: Exchange): Promise<Verdict> | Verdict | undefined {
    const { request, sender } = exchange;
    if (request.type === "document" && (sender === "pop-up" || !frameOf(exchange)?.parentFrame())) {
      this.document = request.url;
      return NO_CONTENT;
    }
    if (this.#isPlainlyRead(request)) return undefined;
    if (isAnalytics(request) || isPrefetch(request)) return NO_CONTENT;
    if (request.type === "image") {
      this.images.push(request.url);
      return STAND_IN_IMAGE;
    }
    const held = this.#held;
    if (!held) return undefined;
    exchange.isHeld = true;
    return new Promise((settle) => held.push({ exchange, settle }));
  }

  #isPlainlyRead(request: PageRequest): boolean {
    const { url, method, type, headers } = request;
    // A dev server's module, or a third party's.
    const isLibrary = new URL(url).pathname.includes("/@") || originOf(url) !== originOf(this.#visit.url);
    const isCode = isStaticFile(url) || /font|stylesheet/.test(type) || (type === "script" && isLibrary);
    const isRouters = "rsc" in headers || isLoaderOf(url, url) !== undefined;
    // One record of a list that the page has loaded.
    const [, list = "", last = ""] = /^([^?]*)\/([^/?]+)\/?$/.exec(url) ?? [];
    const isListed = (read: string): boolean => read.replace(/\/?(\?\S*)? $/, "") === `GET ${list}`;
    return (
      method !== "GET" ||
      isCode ||
      isRouters ||
      operationsOf(request).length > 0 ||
      this.#readAtLoad.has(repeatKey(request)) ||
      (isIdSegment(last) && [...this.#readAtLoad].some(isListed)) ||
      this.#visit.data.include.some((included) => included.url && urlMatcher(included.url)(url))
    );
  }
}
