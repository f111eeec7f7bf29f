// Exit 0 means that what was asked for was seen.
import assert from "node:assert/strict";
import { test } from "node:test";
import { html, json, never, redirect, serve } from "../support/app.js";
import { assertFailed, assertPassed, project } from "../support/project.js";
import { ITEMS, later, list, script, showsProject } from "../support/shows.js";

const checksOf = (cell) => cell.findings.map((finding) => finding.check).join();
const drop = (request) => request.socket.destroy();
const byRoute = ({ executions }) => Object.fromEntries(executions.map((cell) => [cell.routeId, cell]));

/** The outage that kept the state away may be a finding too. */
const assertUnreached = (cell, reason) =>
  assertFailed(
    { ...cell, failures: cell.failures.filter(({ code }) => code !== "CHECK_FAILED") },
    "READINESS_FAILED",
    reason,
  );

test("a derived state that could not be reached fails, and only one that does not apply is skipped", async (t) => {
  const app = await serve(t, {
    "/down": list("/api/down"),
    "/dropped": list("/api/dropped"),
    "/half": list("/api/down", 'await fetch("/api/items");'),
    "/session": list("/api/items", 'if (!(await fetch("/api/me")).ok) await new Promise(() => show("Failed"));'),
    "/refused": list("/api/refused"),
    "/erring": (_, response) => response.writeHead(503, { "content-type": "text/html" }).end(html("Down")),
    "/private": redirect("/login"),
    "/login": '<input type="password">',
    "/static": "<h1>About</h1>",
    "/excluded": list("/api/items", 'await fetch("/api/down");'),
    "/beacon": list("/api/items", 'await fetch("/collect", { method: "POST" });'),
    "/collect": json({}, 500),
    "/api/down": json({}, 503),
    "/api/me": json({}, 502),
    "/api/refused": json({}, 401),
    "/api/dropped": drop,
    "/api/items": json(ITEMS),
  });
  const unreached = {
    down: /api\/down answered 503/,
    dropped: /api\/dropped got no answer/,
    half: /api\/down answered 503/,
    session: /api\/me answered 502/,
    refused: /api\/refused answered 401/,
    erring: /page answered 503/,
    private: /login page/,
  };
  const routes = [...Object.keys(unreached), "static", "excluded", "beacon"].map((id) => ({
    id,
    path: `/${id}`,
    states: [{ id: "empty", derive: "empty" }],
    ...(id === "excluded" && { data: { exclude: ["/api/down"] } }),
  }));
  const { report, code } = await project(t).configure({ baseURL: app.url, routes }).scan();
  const cells = byRoute(report);
  for (const [id, reason] of Object.entries(unreached)) assertUnreached(cells[id], reason);
  assertPassed(cells.excluded, cells.beacon);
  assert.deepEqual([cells.excluded, cells.beacon].map(checksOf), ["", ""]);
  assert.deepEqual([code, report.skipped!.map(({ routeId }) => routeId)], [1, ["static"]]);
});

test("data-failed names a failure that the state did not ask for, and no other", async (t) => {
  let tries = 0;
  const app = await serve(t, {
    "/down": list("/api/down"),
    "/dropped": list("/api/dropped"),
    "/silent": list("/api/silent"),
    "/retried": list("/api/second", 'await fetch("/api/second");'),
    "/cancelled": list(
      "/api/items",
      'await fetch("/api/silent", { signal: AbortSignal.timeout(50) }).catch(() => {});',
    ),
    "/missing": list("/api/missing"),
    "/api/down": json({}, 503),
    "/api/dropped": drop,
    "/api/silent": never,
    "/api/second": (request, response) => json(ITEMS, tries++ ? 200 : 500)(request, response),
    "/api/items": json(ITEMS),
  });
  const route = (answer) => ({
    path: "/down",
    hooks: `beforeNavigate: ({ page }) => page.route("**/api/down", (route) => ${answer})`,
  });
  const { report, cells } = await showsProject(
    t,
    app.url,
    {
      down: {},
      dropped: {},
      silent: {},
      "passed-on": route("route.continue()"),
      retried: {},
      cancelled: {},
      missing: {},
      ignored: { path: "/down", ignore: ["/api/down"] },
      mocked: { path: "/down", mocks: [{ url: "/api/down", status: 500 }] },
      fulfilled: route("route.fulfill({ status: 500 })"),
      aborted: route("route.abort()"),
    },
    { timeouts: { readiness: 4000 } },
  ).scan();
  assert.deepEqual(
    report.executions.filter((cell) => checksOf(cell).includes("data-failed")).map((cell) => cell.routeId),
    ["down", "dropped", "silent", "passed-on"],
  );
  assert.match(cells.down.findings[0].message, /^GET http.*\/api\/down answered 503/);
});

test("late data is waited for, whatever its address and however it comes", async (t) => {
  const slowBody = (_, response) => {
    response.writeHead(200, { "content-type": "application/json" }).write(" ");
    setTimeout(() => response.end(JSON.stringify(ITEMS)), 3000);
  };
  const SHOW = "show(items[0].name)";
  let polls = 0;
  const app = await serve(t, {
    "/track": list("/api/track/7", 'show("Einen Moment");'),
    "/poll": list("/api/poll"),
    "/posted": script(
      `show("Loading…"); const items = await (await fetch("/api/track/7", { method: "POST" })).json(); ${SHOW}`,
    ),
    "/body": list("/api/body", 'show("Einen Moment");'),
    "/xhr": script(`show("Einen Moment"); const xhr = new XMLHttpRequest(); xhr.open("GET", "/api/body");
      xhr.onload = () => { const items = JSON.parse(xhr.response); ${SHOW} }; xhr.send()`),
    "/interval": script(
      `show("Loading…"); setInterval(async () => { const items = await (await fetch("/api/items")).json(); ${SHOW} }, 3000)`,
    ),
    "/third": script(
      `show("Loading…"); let items = []; while (!items.length) items = await (await fetch("/api/third")).json(); ${SHOW}`,
    ),
    "/hanging": list("/api/items", 'fetch("/updates/poll"); fetch("/collect", { method: "POST" });'),
    "/clicked": `<button onclick="go()">Load</button>${script(`window.go = async () => { show("Loading…");
      for (const wait of [500, 1000]) { if ((await fetch("/api/items")).ok) return show("Done"); await sleep(wait); } show("Failed") }; show("Idle")`)}`,
    "/api/track/7": later(3000, json(ITEMS)),
    "/api/poll": later(4000, json(ITEMS)),
    "/api/body": slowBody,
    "/api/third": (request, response) => (++polls < 3 ? json([]) : later(3000, json(ITEMS)))(request, response),
    "/api/items": json(ITEMS),
    "/updates/poll": never,
    "/collect": never,
  });
  const ids = ["track", "poll", "posted", "body", "xhr", "interval", "third", "hanging"];
  const clicked = {
    mocks: [{ url: "/api/items", status: 500 }],
    hooks: 'async afterNavigate({ page }) { await page.getByText("Idle").waitFor(); await page.click("button"); }',
    shows: /Failed/,
  };
  const cases = { ...Object.fromEntries(ids.map((id) => [id, { shows: /Desk lamp/ }])), clicked };
  const { report } = await showsProject(t, app.url, cases, { workers: 3, timeouts: { readiness: 20_000 } }).scan();
  assertPassed(...report.executions);
  assert.deepEqual(
    report.executions.flatMap((cell) => cell.findings),
    [],
  );
});

test("a derived state is probed with its own setup, context and login", async (t) => {
  const app = await serve(t, {
    "/": `<button onclick="load('tab')">Tab</button>${script(`window.load = async (name) => show((await (await fetch("/api/" + name)).json())[0]?.name ?? "No items");
      const name = localStorage.flag ?? (navigator.language === "de" ? "german" : document.cookie ? "member" : "guest"); await load(name)`)}`,
    "*": json(ITEMS),
  });
  const empty = (id, more) => ({ id, derive: "empty", setup: "shows.mts", ...more });
  const site = project(t, {
    "state.json": JSON.stringify({ cookies: [{ name: "sid", value: "1", url: app.url }] }),
    "shows.mts": `import assert from "node:assert"; export default {
      beforeNavigate: ({ page, state }) => state.id === "flag" && page.addInitScript("localStorage.flag = 'flagged'"),
      async afterNavigate({ page, state }) { await page.getByText(state.id === "waits" ? "No items" : /lamp|items/).waitFor(); if (state.id === "tab") await page.click("button"); },
      async assert({ page }) { assert.equal(await page.innerText("main"), "No items"); } }`,
  }).configure({
    baseURL: app.url,
    auth: { storageState: "state.json" },
    timeouts: { readiness: 6000 },
    routes: [
      {
        id: "items",
        path: "/",
        states: [
          empty("flag", {}),
          empty("tab", {}),
          empty("waits", {}),
          empty("german", { context: { locale: "de" } }),
          empty("guest", { auth: false }),
        ],
      },
    ],
  });
  const { report } = await site.scan();
  assertPassed(...report.executions);
  assert.equal(report.executions.length, 5);
});

test("a cookie outside Latin-1 and a large answer are ordinary, and a listener that throws is no crash", async (t) => {
  const large = JSON.stringify([{ ...ITEMS[0], filler: "x".repeat(22_000_000) }]);
  const app = await serve(t, {
    "/cookie": list("/api/items", 'document.cookie = "city=東京";'),
    "/large": list("/api/large"),
    "/api/large": (_, response) => response.writeHead(200, { "content-type": "application/json" }).end(large),
    "/api/items": json(ITEMS),
  });
  const { cells } = await showsProject(
    t,
    app.url,
    {
      cookie: { mocks: [{ url: "/api/items", json: [] }], shows: /No items/ },
      large: { derive: "empty", shows: /No items/ },
      listener: {
        path: "/cookie",
        hooks: 'beforeNavigate({ page }) { page.on("request", () => { throw new TypeError("Mine"); }); }',
      },
    },
    { timeouts: { readiness: 30_000 } },
  ).scan();
  assertPassed(cells.cookie, cells.large);
  assertFailed(cells.listener, "HOOK_FAILED", /Mine/);
});

test("progress never says pass for a cell that fails, and a check that crashes is shown", async (t) => {
  const app = await serve(t, {
    "/": "<h1>Same</h1>",
    "/erring": (_, response) => response.writeHead(500, { "content-type": "text/html" }).end(html("Oops")),
  });
  const site = project(t).configure({
    baseURL: app.url,
    routes: [
      { id: "twins", path: "/", states: [{ id: "one" }, { id: "two" }] },
      { id: "crash", path: "/erring", exempt: ["x-none:has(> *) >>> p"], checks: { a11y: "warn" } },
    ],
  });
  const { stderr } = await site.scan(["--strict"]);
  assert.match(stderr, /pass twins\/one[^]*FAIL twins\/two/);
  assert.doesNotMatch(stderr, /pass twins\/two/);
  assert.match(stderr, /CHECK_FAILED .*not a valid selector/);
});

test("a query that fails inside a 200 is an outage, and a third party that fails on every route is none", async (t) => {
  const closed = await serve(t);
  closed.stop();
  const updates = `<script>fetch("${closed.url}/latest").catch(() => {})</script>`;
  const app = await serve(t, {
    "/query": `<h1>Orders</h1><script>fetch("/graphql?query=query+Orders{id}")</script>${updates}`,
    "/graphql": json({ data: null, errors: [{ message: "The database is away" }] }),
    "/items": list("/api/items") + updates,
    "/about": `<h1>About</h1>${updates}`,
    "/api/items": json(ITEMS),
  });
  const { cells, report } = await showsProject(t, app.url, {
    query: { derive: "empty" },
    items: {},
    about: { derive: "empty" },
  }).scan();
  assertUnreached(cells.query, /Orders failed on the server/);
  assert.deepEqual(
    report.skipped!.map(({ routeId }) => routeId),
    ["about"],
  );
});
