// Puts a stand-in before each WebSocket and EventSource that a mock or a recording may be for. No network interception sees a socket,
// and none can keep an answer open.
import {
  DEV_SOCKET,
  isFetchOrder,
  type ChannelMessage,
  type PageRequest,
  type RuntimeSettings,
} from "../../../common/page-messages.js";
import { bytesOf, toBase64 } from "./ask-mocks.js";
import { withThread } from "./thread.js";
import { CHANNELS } from "./channels.js";
import { sleep } from "../native.js";

type Native = typeof WebSocket | typeof EventSource;

const EVENTS = ["open", "message", "error", "close"];
const [CONNECTING, OPEN] = [0, 1];

class StandIn {
  readonly target = new EventTarget();
  readonly #native: Native;
  readonly #args: unknown[];
  readonly #request: PageRequest;
  readonly #types = new Set(EVENTS);
  #real: WebSocket | EventSource | undefined;
  #forward: ((event: Event) => void) | undefined;
  #state = CONNECTING;
  /** Set if the thread plays the server. */
  #channel: number | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(native: Native, args: unknown[], request: PageRequest) {
    [this.#native, this.#args, this.#request] = [native, args, request];
    const { target } = this;
    const listen = target.addEventListener.bind(target);
    const members = {
      url: this.#isSocket ? request.url.replace(/^http/, "ws") : request.url,
      withCredentials: Boolean((args[1] as EventSourceInit | undefined)?.withCredentials),
      binaryType: "blob",
      bufferedAmount: 0,
      extensions: "",
      ...Object.fromEntries(EVENTS.map((type) => [`on${type}`, null])),
      send: (data: string): void => (this.#real ? (this.#real as WebSocket).send(data) : this.#say(data)),
      close: (code?: number, reason?: string): void =>
        this.#real ? this.#real.close(code, reason) : this.#end({ code: code ?? 1005, reason, wasClean: true }),
      addEventListener: (...listener: Parameters<typeof listen>): void => {
        // An EventSource has events of any name.
        this.#types.add(listener[0]);
        if (this.#forward) this.#real?.addEventListener(listener[0], this.#forward);
        listen(...listener);
      },
    };
    Object.defineProperties(target, {
      ...Object.getOwnPropertyDescriptors(members),
      readyState: { get: () => this.#real?.readyState ?? this.#state },
      protocol: { get: () => (this.#real as WebSocket | undefined)?.protocol ?? [args[1] ?? ""].flat()[0] },
    });
    for (const type of EVENTS)
      listen(type, (event) => (Reflect.get(target, `on${type}`) as EventListener | null)?.call(target, event));
  }

  get #isSocket(): boolean {
    return this.#request.type === "websocket";
  }

  start(): void {
    this.#inTurn(async (ask) => {
      const verdict = await ask({ request: this.#request, mayAnswer: true });
      if (verdict === "hold" || this.#state !== CONNECTING) return;
      if (verdict === "pass" || isFetchOrder(verdict)) return this.#connect(verdict !== "pass" && verdict.isStream);
      if (verdict === "abort" || verdict.status >= 400) return this.#end({ code: 1006 });
      [this.#state, this.#channel] = [OPEN, verdict.channel];
      this.target.dispatchEvent(new Event("open"));
      await this.#tell(verdict.messages ?? []);
      if (verdict.ends) this.#end({});
    });
  }

  /** The page does not count as quiet until the last message has reached it. */
  #inTurn(work: Parameters<typeof withThread<void>>[0]): void {
    const before = this.#turn;
    this.#turn = withThread((ask) => before.then(() => work(ask))).catch(() => {});
  }

  #say(data: string | BlobPart): void {
    const channel = this.#channel;
    if (channel === undefined) return;
    const blob = typeof data === "string" ? undefined : new Blob([data]);
    this.#inTurn(async (ask) => {
      const text = blob ? toBase64(new Uint8Array(await blob.arrayBuffer())) : (data as string);
      const protocol = String(Reflect.get(this.target, "protocol"));
      await this.#tell(await ask({ channel, data: text, isBinary: blob !== undefined, protocol }));
    });
  }

  async #tell(messages: ChannelMessage[]): Promise<void> {
    const { origin } = new URL(Reflect.get(this.target, "url") as string);
    for (const { type, data: text, isBinary, lastEventId } of messages) {
      await sleep(0);
      const bytes = isBinary ? bytesOf({ body: text }).buffer : undefined;
      const data = !bytes ? text : Reflect.get(this.target, "binaryType") === "blob" ? new Blob([bytes]) : bytes;
      if (this.#state === OPEN) this.target.dispatchEvent(new MessageEvent(type, { data, origin, lastEventId }));
    }
  }

  #end(closing: CloseEventInit): void {
    if (this.#state === this.#native.CLOSED) return;
    this.#state = this.#native.CLOSED;
    if (!closing.wasClean) this.target.dispatchEvent(new Event("error"));
    if (this.#isSocket) this.target.dispatchEvent(new CloseEvent("close", closing));
  }

  #connect(isChanged: boolean): void {
    this.#real = Reflect.construct(this.#native, this.#args) as WebSocket | EventSource;
    if (this.#isSocket) Reflect.set(this.#real, "binaryType", Reflect.get(this.target, "binaryType"));
    // In order, though a message waits for the thread and a closing does not.
    let delivered = Promise.resolve();
    this.#forward = (event): void => void (delivered = delivered.then(() => this.#deliver(event, isChanged)));
    for (const type of this.#types) this.#real.addEventListener(type, this.#forward);
  }

  async #deliver(event: Event, isChanged: boolean): Promise<void> {
    if (!(event instanceof MessageEvent))
      return void this.target.dispatchEvent(new (event.constructor as typeof Event)(event.type, event));
    const { type, origin, lastEventId, data: messages } = event as MessageEvent<unknown>;
    const isText = isChanged && typeof messages === "string" && messages !== "";
    const data = isText ? await withThread((ask) => ask({ request: this.#request, messages })) : messages;
    if (!isText || data) this.target.dispatchEvent(new MessageEvent(type, { data, origin, lastEventId }));
  }
}

export function mockChannels({ mockClues, isReplay }: RuntimeSettings): void {
  // Not every worker has an EventSource.
  for (const name of CHANNELS.filter((each) => each in self)) {
    const mocked = new Proxy(self[name], {
      construct(native, args: unknown[], subclass): object {
        const url = URL.parse(String(args[0]), self.document?.baseURI ?? location.href)?.href.replace(/^ws/, "http");
        const isDevServers = DEV_SOCKET.test(`${url} ${String(args[1])}`);
        if (!url || isDevServers || !(isReplay || mockClues.some((clue) => url.includes(clue))))
          return Reflect.construct(native, args, subclass) as object;
        const request = { url, method: "GET", headers: {}, body: undefined, type: name.toLowerCase() };
        const standIn = new StandIn(native, args, request);
        standIn.start();
        return Object.setPrototypeOf(standIn.target, subclass.prototype as object) as object;
      },
    });
    Reflect.set(self, name, mocked);
  }
}
