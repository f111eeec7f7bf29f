// The ways out of a page or a worker that no interception on the network sees.
import { SEND_MESSAGE } from "../../../common/page-messages.js";
import { sleep } from "../native.js";
import { expectAnswerOn } from "./channels.js";
import { withThread } from "./thread.js";

type Channel = WebSocket | RTCDataChannel;

/** No protocol's upkeep is this long. */
const MAX_JUDGED_LENGTH = 1_000_000;

/** The last of what each channel has yet to do. */
const queues = new WeakMap<Channel, Promise<unknown>>();

function enqueue(channel: Channel, work: () => unknown): void {
  const done: Promise<unknown> = (queues.get(channel) ?? Promise.resolve())
    .then(work)
    // It was closed in the meantime.
    .catch(() => {})
    .then(() => queues.get(channel) === done && queues.delete(channel));
  queues.set(channel, done);
}

function sendIfAllowed(send: (data: unknown) => void, channel: Channel, [given]: unknown[]): void {
  // This throws, as the app expects.
  if (channel.readyState === 0 || channel.readyState === "connecting") return send.call(channel, given);
  // The app may fill its buffer anew meanwhile.
  const data = ArrayBuffer.isView(given) || given instanceof ArrayBuffer ? structuredClone(given) : given;
  const message = {
    url: "url" in channel ? channel.url.replace(/^ws/, "http") : "peer:",
    method: SEND_MESSAGE,
    headers: { "sec-websocket-protocol": channel.protocol },
    body: typeof data === "string" && data.length <= MAX_JUDGED_LENGTH ? data : undefined,
    type: "websocket",
  };
  const asking = withThread((ask) => ask({ message }));
  enqueue(channel, async () => {
    const verdict = await asking;
    expectAnswerOn(channel);
    if (verdict === "send") return send.call(channel, data);
    for (const text of verdict)
      await sleep(0).then(() => channel.dispatchEvent(new MessageEvent("message", { data: text })));
  });
}

function closeWhenSent(close: () => void, channel: Channel, args: unknown[]): void {
  if (queues.has(channel)) enqueue(channel, () => Reflect.apply(close, channel, args));
  else Reflect.apply(close, channel, args);
}

export function guardSockets(): void {
  const prototypes = [WebSocket.prototype, ...("RTCDataChannel" in self ? [RTCDataChannel.prototype] : [])];
  for (const prototype of prototypes)
    for (const [name, apply] of Object.entries({ send: sendIfAllowed, close: closeWhenSent }))
      Reflect.set(prototype, name, new Proxy(Reflect.get(prototype, name) as () => void, { apply }));
  // It would send as the page closes.
  if ("fetchLater" in self) Reflect.set(self, "fetchLater", () => ({ activated: false }));
  // Not every browser has these, so an app that uses one has another way too.
  for (const name of ["WebTransport", "WebSocketStream", "BackgroundFetchManager"]) Reflect.deleteProperty(self, name);
  Reflect.deleteProperty(self.ServiceWorkerRegistration?.prototype ?? {}, "backgroundFetch");
}
