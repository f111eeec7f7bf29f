import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";
import { unseal } from "../../src/inputs/sealed.js";
import { html, json, serve } from "../support/app.js";
import { captured, substanceOf } from "../support/changed.js";
import { casesProject, project } from "../support/project.js";
import { ITEMS, javascript, list, script } from "../support/shows.js";
import { send, warmScanner } from "../support/warm-scanner.js";

test("--changed repeats only reads, each once, stores no secret, and says why it captures", async (t) => {
  const asked: string[] = [];
  let version = "first";
  const app = await serve(t, {
    "/private": script(
      'show(await (await fetch("/me?tab=QUERY-VALUE", { headers: { authorization: `Bearer ${JSON.parse(localStorage.user).token}` } })).text())',
    ),
    "/me": (request, response) =>
      response.end(
        request.headers.authorization === "Bearer TOKEN-VALUE" && request.headers.cookie === "sid=COOKIE-VALUE"
          ? "ANSWER".repeat(9).toLowerCase()
          : "No",
      ),
    "/posts": script('show(await (await fetch("/search", { method: "POST", body: "BODY-VALUE" })).text())'),
    "/keyed": script('show(await (await fetch("/search", { headers: { "x-api-key": "KEY-VALUE" } })).text())'),
    "/search": (request, response) => (asked.push(request.method!), response.end("Found")),
    "/restless": script('await (await fetch("/now")).text(); show("Fine")'),
    "/now": (_, response) => response.end(randomUUID()),
    "/shown": send("text/html", () =>
      html(`<script>const buildId = "${version}-build"; document.write(buildId)</script>`),
    ),
    "/shared.js": javascript(""),
    "*": '<h1>Hello</h1><script src="/shared.js"></script>',
  });
  const cases = {
    private: {},
    posts: {},
    keyed: {},
    restless: {},
    shown: {},
    one: {},
    two: {},
    reads: { hooks: 'assert() { fs.readFileSync("state.json"); }' },
  };
  const site = casesProject(t, app.url, cases, {
    auth: { storageState: "state.json" },
    checks: { "not-found": "off" },
  }).write({
    "state.json": JSON.stringify({
      cookies: [{ name: "sid", value: "COOKIE-VALUE", url: app.url }],
      origins: [{ origin: app.url, localStorage: [{ name: "user", value: '{"token":"TOKEN-VALUE"}' }] }],
    }),
  });
  const first = await site.scan(["--changed"]);
  assert.match(first.stderr, /8 cells: there is no last scan/);
  const stored = site.read(".statecraft/report/records.json");
  const { cells } = unseal(JSON.parse(stored).inputs) as any;
  assert.doesNotMatch(stored, /-VALUE/);
  assert.match(JSON.stringify([...cells]), /QUERY-VALUE/);
  assert.doesNotMatch(JSON.stringify([...cells]), /(TOKEN|COOKIE|BODY|KEY)-VALUE|answeranswer/);

  version = "second";
  asked.length = app.requests.length = 0;
  const second = await site.scan(["--changed"]);
  assert.deepEqual(
    captured(second).map((name) => name.split("/")[0]),
    ["posts", "keyed", "restless", "shown", "reads"],
    second.stderr,
  );
  assert.equal(second.cells.one.capturedAt, first.report.generatedAt);
  // Only by the pages themselves, which are also loaded to tell whether the login holds.
  const count = (list, wanted) => list.filter((each) => each === wanted).length;
  assert.deepEqual(
    [count(asked, "GET"), count(asked, "POST")],
    [count(app.requests, "/keyed"), count(app.requests, "/posts")],
  );
  // Once for the two carried cells, and once for each load of the captured one.
  assert.equal(count(app.requests, "/shared.js"), 1 + count(app.requests, "/reads"));
  const obstacles = second.stderr.split("from ever being carried")[1]!;
  for (const words of [
    /POST \S+\/search may be a write/,
    /search has a credential/,
    /\/now answers differently each time/,
    /reads\.mts reads something/,
  ])
    assert.match(obstacles, words);

  await t.test("a scan that cannot be used costs a whole one", async () => {
    const only = ["--changed", "--route", "one", "--route", "two"];
    fs.rmSync(site.path(second.cells.one.screenshotPath));
    assert.match((await site.scan(only)).stderr, /1 cell: a picture of the last scan is missing/);
    assert.match((await site.scan(only, { STATECRAFT_KEY: "another" })).stderr, /2 cells: .* another key/);
    site.write({ ".statecraft/report/records.json": "{" });
    assert.match((await site.scan(only)).stderr, /2 cells: the last scan cannot be read/);
  });
});

test("discovery's results are kept until what they came from changes", async (t) => {
  let loads = 0;
  const pages: any = {
    "/": '<h1>Home</h1><a href="/items">Items</a><script>navigator.sendBeacon("/seen")</script>',
    "/items": list("/api/items", 'navigator.sendBeacon("/seen");'),
    "/seen": (_, response) => (loads++, response.end()),
    "/api/items": json(ITEMS),
  };
  const { url } = await serve(t, pages);
  const site = project(t);
  const scan = warmScanner(t, site);
  const options = {
    url,
    changed: true,
    filters: { viewports: ["desktop"], themes: ["light"], states: ["success", "empty"] },
  };
  await scan(options);
  const before = substanceOf(site);
  loads = 0;
  assert.deepEqual([captured(await scan(options)), loads, substanceOf(site)], [[], 0, before]);
  pages["/extra"] = "<h1>Extra</h1>";
  pages["/sitemap.xml"] = send("text/plain", () => `${url}/extra`);
  assert.deepEqual(captured(await scan(options)), ["extra/success desktop light"]);
  pages["/api/items"] = json({ name: "Desk lamp" });
  assert.ok(
    (await scan(options)).report.skipped.some(({ routeId, stateId }) => routeId === "items" && stateId === "empty"),
  );
});

test("under interceptFetch, a page is asked for again with its mocks", async (t) => {
  const answers = { "/orders": json("Real"), "/user": json("Ada") };
  const api = await serve(t, answers);
  const free = await serve(t);
  free.stop();
  const cases = { real: { path: "/" }, mocked: { path: "/", mocks: [{ url: "/orders", json: "Mocked" }] } };
  const site = casesProject(t, free.url, cases, {
    webServer: { command: "node server.mjs", interceptFetch: true },
  }).write({
    "server.mjs": `import http from "node:http"; const load = async (path) => (await fetch("${api.url}" + path)).text();
      http.createServer(async (_, response) => response.setHeader("content-type", "text/html").end(await load("/orders") + await load("/user"))).listen(${free.port}, "127.0.0.1");`,
  });
  const scan = warmScanner(t, site);
  await scan();
  assert.deepEqual([...(await scan({ changed: true })).recaptures.reasons], []);
  answers["/orders"] = json("Other");
  assert.deepEqual(captured(await scan({ changed: true })), ["real/success small light"]);
  answers["/user"] = json("Grace");
  assert.equal(captured(await scan({ changed: true })).length, 2);
});
