import assert from "node:assert/strict";
import { once } from "node:events";
import http2 from "node:http2";
import { test } from "node:test";
import { json, serve } from "../support/app.js";
import { assertFailed, assertPassed } from "../support/project.js";
import { ITEMS, showsProject } from "../support/shows.js";

const from = (name) => JSON.stringify(import.meta.resolve(name));

const SERVER = `
import http from "node:http";
import http2 from "node:http2";
import { json } from "node:stream/consumers";
import axios from ${from("axios")};
import got from ${from("got")};
import nodeFetch from ${from("node-fetch")};
import undici from ${from("undici")};
const { API, API2, PORT } = process.env;
const clients = {
  "/axios": async () => (await axios.get(API + "/items", { proxy: false })).data,
  "/posted": async () => (await axios.post(API + "/items/search", { text: "é" }, { proxy: false })).data,
  "/got": () => got(API + "/items", { retry: { limit: 0 } }).json(),
  "/node-fetch": async () => (await nodeFetch(API + "/items")).json(),
  "/undici": async () => (await undici.request(API + "/items")).body.json(),
  "/http2": () => json(http2.connect(API2).request({ ":path": "/items" })),
};
http.createServer(async (request, response) => {
  response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).write("<h1>Items</h1>");
  const names = clients[request.url]?.().then((items) => items.map(({ name }) => name).join() || "No items");
  response.end(await names?.catch(() => "Failed"));
}).listen(PORT, "127.0.0.1");`;

test("interceptFetch reaches axios, got and node-fetch, and holds and fails undici and HTTP/2", async (t) => {
  const api = await serve(t, { "*": json(ITEMS) });
  const api2 = http2.createServer((_, response) => response.end(JSON.stringify(ITEMS))).listen(0, "127.0.0.1");
  await once(api2, "listening");
  t.after(() => void api2.close());
  const free = await serve(t);
  free.stop();
  const mocks = [{ url: "/items", json: [{ name: "Mocked" }] }];
  const cases = {
    axios: { mocks, shows: /Mocked/ },
    real: { path: "/axios", shows: /Desk lamp/ },
    posted: { derive: "long-content", shows: /Desk lamp .*\w{40}/ },
    got: { derive: "empty", shows: /No items/ },
    "node-fetch": { derive: "error", shows: /Failed/ },
    held: { path: "/got", mocks: [{ url: "/items", pending: true }], shows: /^Items$/ },
    undici: { derive: "error", shows: /Failed/ },
    "undici-held": { path: "/undici", mocks: [{ url: "/items", pending: true }], shows: /^Items$/ },
    http2: { mocks: [{ url: "/items", status: 500 }], shows: /Failed/ },
    "http2-held": { path: "/http2", mocks: [{ url: "/items", pending: true }], shows: /^Items$/ },
    "http2-real": { path: "/http2", shows: /Desk lamp/ },
    answered: { path: "/undici", mocks },
  };
  const env = { API: api.url, API2: `http://127.0.0.1:${(api2.address() as any).port}`, PORT: String(free.port) };
  const webServer = { command: "node server.mjs", env, interceptFetch: true };
  const site = showsProject(t, free.url, cases, { webServer, timeouts: { readiness: 4000 } }).write({
    "server.mjs": SERVER,
  });
  const { answered, ...others } = (await site.scan()).cells;
  assert.equal(Object.keys(others).length, Object.keys(cases).length - 1);
  assertPassed(...Object.values(others));
  assertFailed(answered, "MOCK_UNUSED", /undici, where a request can only be held and failed/);
});
