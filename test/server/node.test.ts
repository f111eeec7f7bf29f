import assert from "node:assert/strict";
import { test } from "node:test";
import { json, serve } from "../support/app.js";
import { assertFailed, assertPassed } from "../support/project.js";
import { showsProject } from "../support/shows.js";

const SERVER = `
import http from "node:http";
const { API, PORT } = process.env;
const load = async (init) => (await fetch(API + "/orders", init)).text();
let ended = 0;
const [memo, before] = [new Map(), fetch];
const caching = (url, init) => (String(url).endsWith("/memo") ? (memo.get(url) ?? memo.set(url, before(url)).get(url)).then((response) => response.clone()) : before(url, init));
Object.defineProperty(globalThis, "fetch", { value: caching, configurable: true, writable: true });
const pages = {
  "/page": (request) => load({ headers: request.headers }),
  "/graphql": async () => (await fetch(new Request(API + "/graphql", { method: "POST", headers: { "content-type": "application/json" }, body: '{"query":"query Orders { id }"}' }))).text(),
  "/stream": async (_, response) => (response.write("<h1>Waiting</h1>"), load().finally(() => ended++)),
  "/memo": async () => (await fetch(API + "/memo")).text(),
  "/ended": () => "Ended: " + ended,
  "/shell": () => '<p id="out">Waiting</p><script>fetch("/page", { method: "POST", body: "x" }).then((r) => r.text()).then((text) => (out.textContent = text))</script>',
  "/outage": async () => "Status " + (await fetch(API + "/down")).status,
  "/sync": async () => { const orders = await load(); const post = (path) => fetch(API + path, { method: "POST", body: orders });
    return orders + (await (await post("/copy")).text()); },
  "/database": () => "From a table",
  "/outside": () => '<h1>Hi</h1><img src="' + API + '/picture"><script>fetch("/away", { mode: "no-cors" })</script>',
};
http.createServer((request, response) => {
  if (request.url === "/away") return response.writeHead(302, { location: API + "/redirected" }).end();
  response.setHeader("content-type", "text/html");
  delete request.headers["content-length"];
  request.resume().on("end", async () => response.end(await pages[request.url]?.(request, response)));
}).listen(PORT, "127.0.0.1");`;

test("interceptFetch in a plain Node server", async (t) => {
  const [seen, written]: string[][] = [[], []];
  const api = await serve(t, {
    "/down": json({}, 503),
    "*": (request, response) => {
      seen.push(`${request.url} ${request.rawHeaders.join()}`);
      request.on("data", (body) => written.push(String(body)));
      json("Real")(request, response);
    },
  });
  const free = await serve(t);
  free.stop();
  const mocks = [{ url: "/orders", json: "Mocked" }];
  const pending = [{ url: "/orders", pending: true }];
  const visitor = `async afterNavigate({ page }) {
    for (const headers of [{}, { "x-statecraft-cell": "e30.AAAA" }]) assert.equal(await (await fetch(page.url(), { headers })).text(), '"Real"');
  }`;
  const cases = {
    page: { mocks, hooks: visitor, shows: /Mocked/ },
    passed: { path: "/page", mocks: [{ url: "/other", status: 500, optional: true }], shows: /Real/ },
    graphql: { mocks: [{ operation: "Orders", json: "Mocked" }], shows: /Mocked/ },
    stream: { mocks: pending, shows: /Waiting/ },
    ended: { shows: /Ended: 1/ },
    memo: { mocks: [{ url: "/memo", json: "Mocked" }], shows: /Mocked/ },
    afterwards: { path: "/memo", shows: /Real/ },
    shell: { mocks, shows: /Mocked/ },
    held: { path: "/shell", mocks: pending, shows: /Waiting/ },
    outside: { mocks: [{ url: "/other", status: 500, optional: true }], checks: { "broken-image": "off" } },
    outage: { checks: { "data-failed": "warn" } },
    sync: { mocks, shows: /Mocked""Real/ },
    database: { mocks },
  };
  const webServer = {
    command: "node server.mjs",
    env: { API: api.url, PORT: String(free.port) },
    interceptFetch: true,
  };
  const site = showsProject(t, free.url, cases, { webServer, workers: 1, timeouts: { readiness: 3000 } }).write({
    "server.mjs": SERVER,
  });
  const { database, ...others } = (await site.scan()).cells;
  assertPassed(...Object.values(others));
  assert.deepEqual(others.held.findings, []);
  // Its POST was answered from an honest visit, whose own body alone arrived.
  assert.deepEqual(written, ['"Real"']);
  assert.match(others.outage.findings[0].message, /\/down answered 503/);
  assertFailed(database, "MOCK_UNUSED", /straight from a database/);
  assert.ok(["/redirected", "/picture", "/orders"].every((url) => seen.some((line) => line.startsWith(url))));
  assert.deepEqual(
    seen.filter((line) => /x-statecraft-cell,(?!e30)/i.test(line)),
    [],
  );
});
