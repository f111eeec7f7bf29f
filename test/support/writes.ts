import { WebSocketServer } from "ws";
import { serve } from "./app.js";

/** As `serve`, and lists each request that is no GET, and each message on a socket. */
export async function serveAndLogWrites(t, pages) {
  const app = await serve(t, pages);
  const writes: string[] = [];
  app.server.on("request", ({ method, url }) => method === "GET" || writes.push(`${method} ${url}`));
  const sockets = new WebSocketServer({ server: app.server });
  sockets.on("connection", (socket) =>
    socket.on("message", (message: Buffer) => writes.push(`SOCKET ${message.toString()}`)),
  );
  t.after(() => sockets.clients.forEach((socket) => socket.terminate()));
  return { ...app, writes };
}

const worker = (code) =>
  `new Worker(URL.createObjectURL(new Blob([${JSON.stringify(code)}.replaceAll("HOST", location.host)])))`;
const form = (more) =>
  `Object.assign(document.body.appendChild(document.createElement("form")), { method: "post", action: "/api/form", ${more} }).submit()`;

/** Each is the code of a click. The page has `socket`, and a service worker at /sw.js. */
export const WAYS_TO_WRITE = {
  fetch: 'fetch("/api/a", { method: "POST", body: "{}" })',
  xhr: 'const xhr = new XMLHttpRequest(); xhr.open("DELETE", "/api/a"); xhr.send()',
  beacon: 'navigator.sendBeacon("/api/a", "1")',
  form: form(""),
  popup: form('target: "_blank"'),
  socket: 'socket.send("take 1")',
  mutation: 'fetch("/graphql", { method: "POST", body: JSON.stringify({ query: "mutation { take }" }) })',
  action: 'fetch(location.href, { method: "POST", headers: { "next-action": "7f3a" }, body: "[]" })',
  worker: worker(
    'fetch("http://HOST/api/a", { method: "PUT" }); new WebSocket("ws://HOST/").onopen = ({ target }) => target.send("take 2")',
  ),
  shared: 'new SharedWorker("/writer.js")',
  service: '(await navigator.serviceWorker.ready).active.postMessage("write")',
  frame: `document.body.appendChild(document.createElement("iframe")).srcdoc = "<script>fetch('/api/a', { method: 'PATCH' })</" + "script>"`,
};
