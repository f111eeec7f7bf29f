import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";
import { unseal } from "../../src/inputs/sealed.js";
import { html, json, serve } from "../support/app.js";
import { captured, substanceOf } from "../support/changed.js";
import { assertPassed, built, casesProject, project } from "../support/project.js";
import { fc } from "../support/properties.js";
import { ITEMS, javascript, list, script } from "../support/shows.js";

const { Engine } = await built("src/engine/engine.js");
const { runOnEngine } = await built("src/pipeline/run.js");

function warmScanner(t, site) {
  const engine = new Engine();
  t.after(() => engine.close());
  return (options = {}) => runOnEngine(engine, { cwd: site.dir, ...options });
}

const send = (type, body: () => string) => (_, response) =>
  response.writeHead(200, { "content-type": type }).end(body());

test("after random edits, --changed gives the report and the pictures of a whole scan", async (t) => {
  const now = {
    markup: 0,
    styles: 0,
    script: 0,
    image: 0,
    data: 0,
    header: 0,
    config: 0,
    scenario: 0,
    mock: 0,
    build: 0,
  };
  const page = (body: () => string) =>
    send("text/html", () => {
      const nonce = randomUUID();
      return html(`<meta name="build-id" content="build-${now.build}"><script nonce="${nonce}"></script>${body()}`);
    });
  const app = await serve(t, {
    "/plain": page(
      () =>
        `<link rel="stylesheet" href="/a.css?v=stamp${now.build}"><h1>${now.markup % 2 ? "NaN" : now.markup}</h1><img src="/a.svg">`,
    ),
    "/list": page(
      () => `<main></main><script type="module" src="/app-0000000${now.build}.js?t=${Date.now()}"></script>`,
    ),
    "/a.css": send("text/css", () => `h1 { margin-left: ${now.styles * 9}px }`),
    "/a.svg": send(
      "image/svg+xml",
      () => `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle r="${9 + now.image * 3}"/></svg>`,
    ),
    "/api": (_, response) => response.writeHead(200, { "x-total": now.header }).end(`Data ${now.data}`),
    "*": send(
      "text/javascript",
      () => `const answer = await fetch("/api?page=2");
      document.querySelector("main").innerText = ["Script ${now.script}", await answer.text(), answer.headers.get("x-total")].join();`,
    ),
  });
  const site = project(t, {
    "routed.mts": `import answer from "./body.json"; export default { beforeNavigate: ({ page }) => page.route("**/api?*", (route) => route.fulfill(answer)) };`,
  });
  const save = () =>
    site.write({ "body.json": `{ "body": "Routed ${now.scenario}" }`, "mock.txt": `Mocked ${now.mock}` }).configure({
      baseURL: app.url,
      checks: { "not-found": "off" },
      routes: [
        { id: "plain", path: "/plain", mask: now.config % 2 ? ["img"] : [] },
        {
          id: "list",
          path: "/list",
          states: [
            { id: "real" },
            { id: "mocked", mocks: [{ url: "/api", file: "mock.txt" }] },
            { id: "routed", setup: "routed.mts" },
          ],
        },
      ],
    });
  const affected = {
    ...Object.fromEntries(["markup", "styles", "image", "config"].map((kind) => [kind, ["success"]])),
    script: ["real", "mocked", "routed"],
    data: ["real"],
    header: ["real"],
    scenario: ["routed"],
    mock: ["mocked"],
    build: [],
  };
  const scan = warmScanner(t, site);
  const other = project(t);
  save();
  assertPassed(...(await scan()).report.executions);
  const kinds = Object.keys(now);
  const [order] = fc.sample(fc.shuffledSubarray(kinds, { minLength: kinds.length }), 1);
  const rounds = [...order!.map((kind) => [kind]), ...fc.sample(fc.subarray(kinds, { maxLength: 3 }), 4)];
  for (const edits of rounds) {
    for (const kind of edits) now[kind]++;
    save();
    const { report, recaptures } = await scan({ changed: true });
    const states = report.executions.flatMap((cell) => (cell.capturedAt ? [] : cell.stateId));
    assert.deepEqual(
      new Set(states),
      new Set(edits.flatMap((kind) => affected[kind])),
      [...edits, ...recaptures.reasons].join(),
    );
    for (const file of site.list(".").filter((name) => !name.startsWith("."))) other.write({ [file]: site.read(file) });
    await scan({ cwd: other.dir });
    assert.deepEqual(substanceOf(site), substanceOf(other), edits.join());
  }
});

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
  assert.deepEqual(asked.toSorted(), ["GET", "POST"]);
  // Once for the two carried cells, and once by the captured one.
  assert.equal(app.requests.filter((url) => url === "/shared.js").length, 2);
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
