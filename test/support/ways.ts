// A page that writes in every way that a browser has.
import { json } from "./app.js";
import { ITEMS, javascript, script } from "./shows.js";
import { serveAndLogWrites } from "./writes.js";

const FETCH = 'fetch(to, { method: "POST", body: "1" })';
const SOCKET = `new Promise((done) => {
  new WebSocket(to.replace(/^http/, "ws")).onopen = ({ target }) => done(target.send(to)); })`;
const form = (more) =>
  `Object.assign(document.body.appendChild(document.createElement("form")), { method: "post", action: to, ${more} }).submit()`;
const inWorker = (start, code) =>
  `new Promise((done) => { const port = ${start}; port.onmessage = done; port.postMessage([to, ${JSON.stringify(code)}]); })`;
const inServiceWorker = (code) =>
  inWorker(
    `{ postMessage(data) { const { port1, port2 } = new MessageChannel(); port1.onmessage = this.onmessage; serviceWorker.postMessage(data, [port2]); } }`,
    code,
  );
const inFrame = (code, { origin = "location.origin", sandbox = "" } = {}) => `new Promise((done) => {
  const frame = document.createElement("iframe"); ${sandbox && `frame.sandbox = "${sandbox}";`}
  addEventListener("message", ({ source }) => source === frame.contentWindow && done());
  frame.src = ${origin} + "/inner#" + encodeURIComponent(JSON.stringify([to, ${JSON.stringify(code)}]));
  document.body.append(frame); })`;

/** Each is an expression that writes to the address `to`. */
export const WAYS = {
  fetch: FETCH,
  keepalive: 'fetch(to, { method: "PUT", keepalive: true })',
  xhr: 'new Promise((done) => { const xhr = new XMLHttpRequest(); xhr.open("DELETE", to); xhr.onloadend = done; xhr.send(); })',
  blob: 'fetch(to, { method: "POST", body: new Blob(["1"]) })',
  beacon: 'navigator.sendBeacon(to, "1")',
  ping: 'Object.assign(document.body.appendChild(document.createElement("a")), { href: "#", ping: to }).click()',
  form: form('target: "sink"'),
  "pop-up-form": form('target: "_blank"'),
  "pop-up-fetch": 'open().fetch(to, { method: "POST", keepalive: true })',
  mutation: 'fetch(to, { method: "POST", body: JSON.stringify({ query: "mutation { take }" }) })',
  "query-field": 'fetch(to, { method: "POST", body: JSON.stringify({ name: "Rule", query: "{ up }" }) })',
  override: 'fetch(to, { headers: { "x-http-method": "DELETE" } })',
  action: 'fetch(to, { method: "POST", headers: { "next-action": "7f3a" }, body: "[]" })',
  socket: SOCKET,
  worker: inWorker('new Worker("/worker.js")', FETCH),
  "worker-socket": inWorker('new Worker("/worker.js")', SOCKET),
  "nested-worker": inWorker('new Worker("/worker.js")', inWorker('new Worker("/worker.js")', FETCH)),
  "shared-worker": inWorker('new SharedWorker("/worker.js").port', FETCH),
  "service-worker": inServiceWorker(FETCH),
  "service-worker-socket": inServiceWorker(SOCKET),
  frame: inFrame(FETCH),
  "frame-socket": inFrame(SOCKET),
  "other-site": inFrame(FETCH, { origin: 'location.origin.replace("127.0.0.1", "localhost")' }),
  sandbox: inFrame(FETCH, { sandbox: "allow-scripts" }),
  leaving: inFrame('onpagehide = () => navigator.sendBeacon(to); setTimeout(() => location.replace("/empty"), 9)'),
  removed: inFrame('navigator.sendBeacon(to); parent.postMessage("", "*"); setTimeout(() => frameElement.remove())'),
};

const RUN = "const run = async ([to, code]) => { try { await eval(code); } catch {} };";
const SERVE = `${RUN}
  onmessage = ({ data, ports: [port = self] }) => run(data).then(() => port.postMessage(""));
  onconnect = ({ ports: [port] }) => (port.onmessage = ({ data }) => run(data).then(() => port.postMessage("")));`;

const HELPERS = {
  "/worker.js": javascript(SERVE),
  "/sw.js": javascript(SERVE),
  "/inner": `<script>${RUN} run(JSON.parse(decodeURIComponent(location.hash.slice(1)))).then(() => parent.postMessage("", "*"))</script>`,
  "/empty": "",
};

/** `code` calls `write()`, which writes to /sink/<the page's name>/<way>, then tells the server so and shows "Written". */
const writingPage = (code, names) =>
  `<button id="go">More</button><iframe name="sink" hidden></iframe>${script(`
  await navigator.serviceWorker?.register("/sw.js");
  const serviceWorker = (await navigator.serviceWorker?.ready)?.active;
  const ways = { ${names.map((name) => `"${name}": async (to) => ${WAYS[name]}`).join()} };
  let writing;
  const write = (window.write = () => (writing ??= (async () => {
    await Promise.allSettled(Object.entries(ways).map(([name, way]) => way(location.origin + "/sink" + location.pathname + "/" + name)));
    await fetch("/tried" + location.pathname);
    document.body.append("Written");
  })()));
  ${code}`)}`;

export async function serveWays(t, pages, waysOf = (_page: string) => Object.keys(WAYS)) {
  const sunk = new Set<string>();
  const app = await serveAndLogWrites(t, {
    ...HELPERS,
    ...Object.fromEntries(
      Object.entries<string>(pages).map(([name, code]) => [`/${name}`, writingPage(code, waysOf(name))]),
    ),
    "/api/items": json(ITEMS),
    "/api/slow": json({}),
    "*": (request, response) => {
      const headers = { "access-control-allow-origin": "*" };
      if (request.method !== "GET" || request.headers["x-http-method"]) sunk.add(request.url);
      response
        .writeHead(request.url.startsWith("/tried") || request.url.startsWith("/sink") ? 204 : 404, headers)
        .end();
    },
  });
  const arrived = () =>
    [...new Set([...sunk, ...app.writes].flatMap((line) => /\/sink\/([\w/-]+)/.exec(line)?.[1] ?? []))].toSorted();
  const tried = () => [...new Set(app.requests.flatMap((url) => /^\/tried\/(.*)/.exec(url)?.[1] ?? []))].toSorted();
  return { ...app, arrived, tried };
}

export const everyWayOf = (name) =>
  Object.keys(WAYS)
    .map((way) => `${name}/${way}`)
    .toSorted();
export const WAYS_CONFIG = {
  timeouts: { readiness: 40_000, cell: 90_000 },
  data: { include: ["/tried/**", "/inner", "/empty"] },
};
