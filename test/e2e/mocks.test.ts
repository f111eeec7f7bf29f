import assert from "node:assert/strict";
import { test } from "node:test";
import { json, serve } from "../support/app.js";
import { assertFailed, assertPassed, assertRefused, casesProject, project } from "../support/project.js";
import { javascript, script, showsProject } from "../support/shows.js";

const STRICT = { failOn: { consoleError: true, failedRequest: true } };
const FETCH = (url, options = "{}") => `show("Loading");
  try { const response = await fetch("${url}", ${options}); show([response.status, response.headers.get("x-total"), await response.text()].join(" ")); }
  catch { show("offline"); }`;
const XHR = (
  url,
) => `show("Loading"); const xhr = new XMLHttpRequest(); xhr.open("GET", "${url}"); xhr.responseType = "json"; xhr.withCredentials = true;
  xhr.setRequestHeader("x-auth", "1"); xhr.onerror = () => show("offline");
  xhr.onload = () => show([xhr.status, xhr.getResponseHeader("x-total"), JSON.stringify(xhr.response)].join(" ")); xhr.send();`;
const WORKER =
  'await navigator.serviceWorker.register("/sw.js"); while (!navigator.serviceWorker.controller) await sleep(10);';

for (const [name, prelude, hooks] of [
  ["the network", "", ""],
  ["a scenario with hooks", "", "beforeNavigate() {}"],
  ["a service worker", WORKER, ""],
]) {
  test(`every kind of answer reaches fetch and XHR across origins, with ${name}`, async (t) => {
    const api = await serve(t, {});
    const app = await serve(t, {
      "/fetch": script(
        prelude +
          FETCH(`${api.url}/orders?page=1`, '{ method: "PUT", credentials: "include", headers: { "x-auth": "1" } }'),
      ),
      "/xhr": script(prelude + XHR(`${api.url}/orders`)),
      "/real": script(prelude + FETCH("/orders/real")),
      "/orders/real": json("real"),
      "/sw.js": javascript(
        'onactivate = () => clients.claim(); onfetch = (event) => event.request.url.includes("orders") && event.respondWith(Response.json("real"));',
      ),
    });
    const url = "/orders";
    const cases = ["fetch", "xhr"].flatMap((client) =>
      Object.entries({
        json: { mocks: [{ url, json: ["é"], headers: { "X-Total": "7" } }], shows: /^200 7 \["é"\]$/ },
        error: {
          mocks: [{ url, status: 503, headers: { "x-total": "0" }, file: ".\\my data.json" }],
          shows: /^503 0 \{"a":1\}$/,
        },
        pending: { mocks: [{ url, pending: true }], shows: /^Loading$/ },
        abort: { mocks: [{ url, abort: true }], shows: /^offline$/ },
      }).map(([id, state]) => [`${client}-${id}`, { path: `/${client}`, hooks, ...state }]),
    );
    const real = { hooks, mocks: [{ url, status: 500, optional: true }], shows: /"real"/ };
    const { report } = await showsProject(t, app.url, { ...Object.fromEntries(cases), real }, STRICT)
      .write({ "my data.json": '\uFEFF{"a":1}' })
      .scan();
    assertPassed(...report.executions);
    assert.deepEqual(
      report.executions.flatMap((cell) => cell.findings.filter(({ check }) => check === "not-settled")),
      [],
    );
    assert.deepEqual(api.requests, []);
  });
}

test("the nearest mock wins, and a scenario's own route wins over all", async (t) => {
  const app = await serve(t, { "*": script(FETCH("/api")) });
  const mocks = (body) => [{ url: "/api", body }];
  const states = (id, more = {}) => ({ id, setup: "check.mts", ...more });
  const site = project(t, {
    "check.mts": `export default {
      beforeNavigate: ({ page, state }) => state.id === "scenario" && page.route("**/api", (route) => route.fulfill({ body: "scenario" })),
      async assert({ page, state }) { if (!(await page.innerText("main")).endsWith(state.id)) throw new Error(await page.innerText("main")); } }`,
  }).configure({
    baseURL: app.url,
    mocks: mocks("config"),
    routes: [
      { id: "a", path: "/", states: [states("config")] },
      {
        id: "b",
        path: "/",
        mocks: mocks("route"),
        states: [states("route"), states("state", { mocks: mocks("state") }), states("scenario")],
      },
    ],
  });
  assertPassed(...(await site.scan()).report.executions);
});

test("an unused mock fails the cell and says what was seen, and a prefetch is no use", async (t) => {
  const app = await serve(t, {
    "/wrong": script(FETCH("/api/v2/orders?key=secret")),
    "/server": "<h1>Rendered on the server</h1>",
    "/prefetch": script('fetch("/api/orders", { headers: { "next-router-prefetch": "1" } }); show("Hi")'),
    "/late": script(`await fetch("/slow"); ${FETCH("/api/orders")}`),
    "/slow": (_, response) => void setTimeout(() => response.end(), 700),
    "/graphql": script(FETCH("/gql", '{ method: "POST", body: JSON.stringify({ query: "query Orders { id }" }) }')),
    "/noisy": script(
      'console.error("ads failed"); fetch("/broken").catch(() => {}); show("Hi"); throw new Error("ResizeObserver loop")',
    ),
    "/broken": (request) => request.socket.destroy(),
  });
  const mocks = [{ url: "/api/orders", json: [] }];
  const { cells } = await showsProject(
    t,
    app.url,
    {
      wrong: { mocks },
      server: { mocks },
      prefetch: { mocks },
      late: { mocks, ready: "body" },
      graphql: {
        mocks: [
          { operation: "Other", status: 500, optional: true },
          { operation: "Orders", body: "mine" },
        ],
        shows: /mine/,
      },
      noisy: { ignore: ["ads", "/broken", "Resize*loop"] },
    },
    { ...STRICT, failOn: { failedRequest: true }, timeouts: { readiness: 4000 } },
  ).scan();
  assertFailed(cells.wrong, "MOCK_UNUSED", /\/api\/orders[^]*GET http.*\/api\/v2\/orders\?key=\[REDACTED\]/);
  assert.ok(cells.wrong.screenshotPath);
  assertFailed(cells.server, "MOCK_UNUSED", /no data requests.*\n.*on the server, set webServer.interceptFetch/);
  assertFailed(cells.prefetch, "MOCK_UNUSED", /no data requests/);
  assertPassed(cells.late, cells.graphql, cells.noisy);
  assert.deepEqual(cells.noisy.diagnostics.consoleErrors, []);
});

test("a mock that makes no sense is a config error", async (t) => {
  const scan = (mocks) => casesProject(t, "http://127.0.0.1:1", { a: { mocks } }).run(["scan"]);
  const result = await scan([
    { url: "api/a", status: 500 },
    { url: "/a" },
    { url: "/a", json: 1, pending: true },
    { status: 500 },
  ]);
  assertRefused(
    result,
    "CONFIG_INVALID",
    /\[0\]\.url: expected a path[^]*found none[^]*found json and pending[^]*found neither/,
  );
  assertRefused(await scan([{ url: "/a", file: "gone.json" }]), "CONFIG_INVALID", /no file at .*gone\.json/);
});
