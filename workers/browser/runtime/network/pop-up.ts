// Bundled, and run in every document of the context. A pop-up has no runtime, and so no way to ask the thread.
import { RUNTIME_KEY } from "../../../common/page-messages.js";
import { muteClosing } from "./leaving.js";

/** The runtime is installed after this, so it is looked for at each call. */
function isPopUp(): boolean {
  return !(Symbol.for(RUNTIME_KEY) in window);
}

/** A pop-up sends nothing on a socket, and starts no worker that could. */
export function install(): void {
  const apply = (...call: Parameters<typeof Reflect.apply>): unknown => isPopUp() || Reflect.apply(...call);
  const construct = (...call: Parameters<typeof Reflect.construct>): object =>
    isPopUp() ? new EventTarget() : (Reflect.construct(...call) as object);
  for (const { prototype } of [WebSocket, RTCDataChannel])
    Reflect.set(prototype, "send", new Proxy(Reflect.get(prototype, "send") as () => void, { apply }));
  for (const name of ["Worker", "SharedWorker", "WebTransport", "WebSocketStream"].filter((each) => each in window))
    Reflect.set(window, name, new Proxy(Reflect.get(window, name) as () => void, { construct }));
  muteClosing(isPopUp);
}
