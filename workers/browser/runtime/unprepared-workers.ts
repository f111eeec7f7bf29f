// Outside Chromium, no script of ours gets into a worker. What one could then send unseen keeps the cell from running.
import { WORKER_REFUSED_MARK } from "../../common/page-messages.js";

// oxlint-disable-next-line no-console
const report = console.debug.bind(console);
const sockets: string[] = [];

/** The page gets one that does nothing, until the thread has ended the cell. */
function refuseWorkers(): void {
  const construct = (): object => {
    report(WORKER_REFUSED_MARK);
    return Object.assign(new EventTarget(), { postMessage() {}, terminate() {} });
  };
  window.Worker = new Proxy(Worker, { construct });
}

/** How often this document has opened a socket there. Any more are a worker's. */
export function countSockets(url: string): number {
  return sockets.filter((each) => each === url).length;
}

export function limitWorkers(refusesAll: boolean): void {
  // Not every browser and window has these, so most apps are ready to do without.
  Reflect.deleteProperty(Navigator.prototype, "serviceWorker");
  Reflect.deleteProperty(window, "SharedWorker");
  if (refusesAll) refuseWorkers();
  window.WebSocket = new Proxy(WebSocket, {
    construct(native, args, subclass): WebSocket {
      const socket = Reflect.construct(native, args, subclass) as WebSocket;
      sockets.push(socket.url.replace(/^ws/, "http"));
      return socket;
    },
  });
}
