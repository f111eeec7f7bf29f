// undici's own API and HTTP/2 have no codec. Their requests can be held and failed, and their answers are not read.
import http2, { type ClientHttp2Session, type ClientHttp2Stream, type OutgoingHttpHeaders } from "node:http2";
import { syncBuiltinESMExports } from "node:module";
import { tellCell, visits, type BrowserRequest } from "./visit.js";

interface Dispatcher {
  dispatch: (options: { origin: unknown; path: string; method: string }, handler: Handler) => boolean;
}

/** undici has two generations of these. */
interface Handler {
  onError?(error: Error): void;
  onResponseError?(controller: unknown, error: Error): void;
}

const watched = new WeakSet<Dispatcher>();

/** Resolves if the request may go on, never while it is held, and rejects if a mock fails it. */
async function askToSend(visit: BrowserRequest, client: string, method: string, url: string): Promise<void> {
  const request = { url, method, headers: {}, body: undefined, type: "fetch" };
  const verdict = await tellCell(visit, { kind: "unreadable", client, request });
  visit.wasMocked ||= verdict !== "pass";
  if (verdict !== "pass") throw new Error("A Statecraft mock failed this request.");
}

/** Called for each visit, since an app may set another dispatcher at any time. */
export function watchUndici(): void {
  for (const version of [1, 2]) {
    const dispatcher = Reflect.get(globalThis, Symbol.for(`undici.globalDispatcher.${version}`)) as
      Dispatcher | undefined;
    if (!dispatcher || watched.has(dispatcher)) continue;
    watched.add(dispatcher);
    const dispatch = dispatcher.dispatch.bind(dispatcher);
    dispatcher.dispatch = (options, handler): boolean => {
      const visit = visits.getStore();
      if (!visit) return dispatch(options, handler);
      askToSend(visit, "undici", options.method, new URL(options.path, String(options.origin)).href).then(
        () => visits.run(undefined, dispatch, options, handler),
        (error: Error) =>
          handler.onResponseError ? handler.onResponseError(undefined, error) : handler.onError?.(error),
      );
      return true;
    };
  }
}

/** A stream is wanted at once, so the request goes out, and what comes of it waits for the cell's word. */
function delay(stream: ClientHttp2Stream, asking: Promise<void>): void {
  const emit = stream.emit.bind(stream) as (...event: unknown[]) => boolean;
  const waiting: unknown[][] = [];
  stream.emit = (...event: unknown[]): boolean => waiting.push(event) > 0;
  asking.then(
    () => {
      stream.emit = emit;
      for (const event of waiting) emit(...event);
    },
    (error: Error) => {
      stream.destroy();
      emit("error", error);
      emit("close");
    },
  );
}

export function watchHttp2(): void {
  http2.connect = new Proxy(http2.connect, {
    apply(connect, self, args: [string | URL]): ClientHttp2Session {
      const session = Reflect.apply(connect, self, args) as ClientHttp2Session;
      const request = session.request.bind(session);
      session.request = (headers?: OutgoingHttpHeaders, options?: object): ClientHttp2Stream => {
        const visit = visits.getStore();
        const stream = request(headers, options);
        const method = String(headers?.[":method"] ?? "GET");
        const url = new URL(String(headers?.[":path"] ?? "/"), args[0]).href;
        // A write that has gone out must not look as if a mock had answered it.
        if (visit && method === "GET") delay(stream, askToSend(visit, "HTTP/2", method, url));
        else if (visit) void tellCell(visit, { kind: "out-of-reach", url, method }).catch(() => {});
        return stream;
      };
      return session;
    },
  });
  syncBuiltinESMExports();
}
