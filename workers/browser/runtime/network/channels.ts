// A WebSocket or an EventSource has no end to wait for. It is waited for until its first messages are in.
import { realNow } from "../native.js";

export const CHANNELS = ["WebSocket", "EventSource"] as const;

const PATIENCE_MS = { first: 1000, next: 100 };
/** A greeting, a login and the first data. What comes later is news, which may never end. */
const AWAITED_MESSAGES = 5;

const awaited = new Map<WebSocket | EventSource, number>();

export function watchChannels(): void {
  for (const name of CHANNELS) {
    const watched = new Proxy(window[name], {
      construct(native, args, subclass): WebSocket | EventSource {
        const channel = Reflect.construct(native, args, subclass) as WebSocket | EventSource;
        let messages = 0;
        awaited.set(channel, realNow() + PATIENCE_MS.first);
        for (const end of ["error", "close"]) channel.addEventListener(end, () => awaited.delete(channel));
        channel.addEventListener("message", () => {
          if (++messages < AWAITED_MESSAGES) awaited.set(channel, realNow() + PATIENCE_MS.next);
          else awaited.delete(channel);
        });
        return channel;
      },
    });
    Reflect.set(window, name, watched);
  }
}

/** A message may have waited for the thread for longer than the page waits for the next one. */
export function expectAnswerOn(channel: unknown): void {
  const until = awaited.get(channel as WebSocket);
  if (until) awaited.set(channel as WebSocket, Math.max(until, realNow() + PATIENCE_MS.next));
}

export function awaitedChannel(): string | undefined {
  return [...awaited].find(([, until]) => until > realNow())?.[0].url;
}
