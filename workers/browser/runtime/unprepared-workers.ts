// Outside Chromium, no script of ours gets into a worker. What one could then send unseen keeps the cell from running.
import { CANNOT_RUN_MARK } from "../../common/page-messages.js";

// oxlint-disable-next-line no-console
const report = console.debug.bind(console);
const sockets: string[] = [];

/** The page gets one that does nothing, until the thread has ended the cell. */
function refuse(name: "Worker" | "SharedWorker"): void {
  const construct = (): object => {
    report(CANNOT_RUN_MARK + name);
    return Object.assign(new EventTarget(), { port: new MessageChannel().port1, postMessage() {}, terminate() {} });
  };
  if (name in window) Reflect.set(window, name, new Proxy(window[name], { construct }));
}

/** How often this document has opened a socket there. Any more are a worker's. */
export function countSockets(url: string): number {
  return sockets.filter((each) => each === url).length;
}

export function limitWorkers(refusesAll: boolean): void {
  // As in a window that is not secure, which an app that has one is ready for.
  Reflect.deleteProperty(Navigator.prototype, "serviceWorker");
  refuse("SharedWorker");
  if (refusesAll) refuse("Worker");
  window.WebSocket = new Proxy(WebSocket, {
    construct(native, args, subclass): WebSocket {
      const socket = Reflect.construct(native, args, subclass) as WebSocket;
      sockets.push(socket.url.replace(/^ws/, "http"));
      return socket;
    },
  });
}
