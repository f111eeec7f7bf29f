// Bundled, and run in every document of the context. A pop-up has no runtime, and so no way to ask the thread.
import { RUNTIME_KEY } from "../../../common/page-messages.js";

/** The runtime is installed after this, so it is looked for at each call. */
function isPopUp(): boolean {
  return !(Symbol.for(RUNTIME_KEY) in window);
}

function replace(owner: object, name: string, handler: ProxyHandler<() => void>): void {
  if (name in owner) Reflect.set(owner, name, new Proxy(Reflect.get(owner, name) as () => void, handler));
}

function mayWrite(method: string): boolean {
  return isPopUp() && !/^(GET|HEAD)$/i.test(method);
}

/**
 * When a pop-up closes, the browser sends the requests that a route has not yet ruled on. So its writes end here.
 * Its first page takes over the blank window without running this again, which keeps patches and drops listeners.
 */
export function install(): void {
  const apply = (...call: Parameters<typeof Reflect.apply>): unknown => isPopUp() || Reflect.apply(...call);
  const construct = (...call: Parameters<typeof Reflect.construct>): object =>
    isPopUp() ? new EventTarget() : (Reflect.construct(...call) as object);
  for (const { prototype } of [WebSocket, RTCDataChannel]) replace(prototype, "send", { apply });
  for (const name of ["Worker", "SharedWorker", "WebTransport", "WebSocketStream"])
    replace(window, name, { construct });
  replace(Navigator.prototype, "sendBeacon", { apply });
  replace(window, "fetchLater", { apply });
  replace(window, "fetch", {
    apply: (fetch, self, args: Parameters<typeof window.fetch>): unknown =>
      mayWrite(args[1]?.method ?? (args[0] as Partial<Request>).method ?? "GET")
        ? Promise.reject(new TypeError("Failed to fetch"))
        : Reflect.apply(fetch, self, args),
  });
  replace(XMLHttpRequest.prototype, "open", {
    apply: (open, request: XMLHttpRequest, args: string[]): unknown =>
      Reflect.apply(open, request, mayWrite(String(args[0])) ? ["GET", "about:blank"] : args),
  });
}
