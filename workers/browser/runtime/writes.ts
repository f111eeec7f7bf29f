// The ways out of a page or a worker that no network interception sees, or sees in time.
import { BLOCKED_WRITE_MARK, type WriteStage } from "../../common/page-messages.js";
import { isHarmlessMessage, isMutation } from "../../common/socket-messages.js";

// oxlint-disable-next-line no-console
const report = console.debug.bind(console);

let stage: WriteStage = "allowed";

export function setWriteStage(next: WriteStage): void {
  stage = next;
}

/** Calls through to a method only where `allows` says so. Otherwise it gives `instead`. */
function guard(
  owner: object | undefined,
  method: string,
  allows: (target: never, args: unknown[]) => boolean,
  instead?: unknown,
): void {
  const native = owner && (Reflect.get(owner, method) as (() => unknown) | undefined);
  if (!owner || !native) return;
  const apply = (_: unknown, target: unknown, args: unknown[]): unknown =>
    allows(target as never, args) ? Reflect.apply(native, target, args) : instead;
  Reflect.set(owner, method, new Proxy(native, { apply }));
}

function refuse(description: string): false {
  if (stage !== "closing") report(BLOCKED_WRITE_MARK + description);
  return false;
}

function maySend({ url = "a peer", protocol }: Partial<WebSocket>, [message]: unknown[]): boolean {
  if (stage === "closing") return false;
  const text = typeof message === "string" ? message : undefined;
  if (protocol === "vite-hmr" || /_next\/(webpack-)?hmr/.test(url)) return true;
  const isAllowed = stage === "loading" ? !isMutation(text ?? "") : text !== undefined && isHarmlessMessage(text);
  return isAllowed || refuse(`A message to ${url}`);
}

export function guardWrites(first: WriteStage): void {
  stage = first;
  if (first === "allowed") return;
  guard(WebSocket.prototype, "send", maySend);
  guard(self.RTCDataChannel?.prototype, "send", maySend);
  for (const name of ["WebTransport", "WebSocketStream", "fetchLater"]) Reflect.deleteProperty(self, name);
  // These outlive their page, and with it the interception.
  guard(self.Navigator?.prototype, "sendBeacon", () => stage !== "closing", true);
  guard(self, "fetch", () => stage !== "closing", new Promise(() => {}));
  guard(self.XMLHttpRequest?.prototype, "send", () => stage !== "closing");
  self.addEventListener("pagehide", ({ isTrusted }) => isTrusted && setWriteStage("closing"), true);
}
