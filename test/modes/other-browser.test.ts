import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { html, json, redirect, serve } from "../support/app.js";
import { cellsIn, findingsIn, namesIn, OTHER_BROWSER, STOCK_FIREFOX_ONLY } from "../support/modes.js";
import { assertFailed, assertPassed, assertRefused, casesProject, project } from "../support/project.js";
import { ITEMS, javascript, list, script, showsProject } from "../support/shows.js";
import { serveAndLogWrites } from "../support/writes.js";

const MODES = { modes: [OTHER_BROWSER] };
const ONLY = ["--mode", OTHER_BROWSER];
const GRAPHQL = `(await (await fetch("/graphql", { method: "POST", headers: { "content-type": "application/json" },
  body: JSON.stringify({ query: "query Items($q: String) { items(q: $q) { id name } }", variables: { q: "é✓" } }) })).json()).data.items`;

test("mocks, derived states, steps, hooks and checks give the verdicts that they give in Chromium", async (t) => {
  const strict = (_, response) =>
    response
      .writeHead(200, { "content-type": "text/html", "content-security-policy": "default-src 'none'" })
      .end(html('<p>Total: NaN</p><script>document.title = "x"</script>'));
  const app = await serveAndLogWrites(t, {
    "/list": list("/api/items"),
    "/api/items": json(ITEMS),
    "/query": script(`show(${GRAPHQL}.map(({ name }) => name).join() || "No items")`),
    "/graphql": async (request, response) =>
      json({ data: { items: (await text(request)).includes("é✓") ? ITEMS : [] } })(request, response),
    "/saves": `<input><button onclick="fetch('/api/save', { method: 'POST' }).catch(() => (out.textContent = 'Not saved'))">Save</button><p id="out"></p>`,
    "/late": script('show("Items"); history.pushState({}, "", "?page=1"); await sleep(1500); show("Done")'),
    "/moves": '<script>location.replace("/list")</script>',
    "/throws": "<p>Hi</p><script>Promise.reject(new RangeError('Out of stock'))</script>",
    "/framed": `<h1>Board</h1><iframe srcdoc="<p style='color: #fefefe'>Hidden</p>"></iframe>`,
    "/covered":
      '<p style="width: 40px; overflow: hidden; white-space: nowrap">Cut off label</p><div style="display: flex; width: 300px; overflow: hidden"><div style="flex: none; width: 600px">Wide</div><button>Go</button></div>',
    "/strict": strict,
    "/typed": `<input><main></main><script>const field = document.querySelector("input");
      field.oninput = ({ isTrusted }) => (document.querySelector("main").innerText = isTrusted && field.value)</script>`,
    "/refused": script(
      `fetch(location.origin.replace("127.0.0.1", "localhost") + "/api/items").then(() => show("Items"), () => show("Failed"))`,
    ),
    "/misread": "<p>Hi</p><script>window.user.name</script>",
    "/tall": '<div style="height: 900px">Top</div><p>End</p>',
  });
  const site = showsProject(
    t,
    app.url,
    {
      mocked: { path: "/list", mocks: [{ url: "/api/items", json: [{ name: "Chair" }] }], shows: /Chair/ },
      unused: { path: "/list", mocks: [{ url: "/api/other", json: [] }] },
      loading: { path: "/list", derive: "loading" },
      empty: { path: "/query", derive: "empty", shows: /No items/ },
      error: { path: "/list", derive: "error", shows: /Failed/ },
      operation: {
        path: "/query",
        mocks: [{ operation: "Items", json: { data: { items: [{ name: "Sofa" }] } } }],
        shows: /Sofa/,
      },
      routed: {
        path: "/query",
        hooks:
          'beforeNavigate: ({ page }) => page.route("**/graphql", (route) => route.fulfill({ json: { data: { items: [{ name: route.request().postDataJSON().variables.q }] } } }))',
        shows: /é✓/,
      },
      query: { shows: /Desk lamp/ },
      saves: { steps: [{ fill: "input", value: "Ada" }, { click: "text=Save" }], shows: /Not saved/ },
      late: { shows: /Done/ },
      moves: { endsAt: "/list", shows: /Desk lamp/ },
      throws: {},
      framed: { checks: { a11y: "warn" } },
      covered: {},
      strict: {},
      typed: { steps: [{ fill: "input", value: "Ada" }], shows: /Ada/ },
      refused: { checks: { "data-failed": "warn" } },
      misread: {},
      tall: { fullPage: true },
    },
    MODES,
  );
  const { report } = await site.scan();
  const [plain, other] = [cellsIn(report), cellsIn(report, OTHER_BROWSER)];
  const verdicts = (cells) =>
    Object.entries<any>(cells).map(([id, { failures }]) => `${id} ${failures.map(({ code }) => code)}`);
  assert.deepEqual(verdicts(other), verdicts(plain));
  assert.deepEqual(findingsIn(other), findingsIn(plain));
  assert.deepEqual(
    verdicts(other).filter((line) => !line.endsWith(" ")),
    ["unused MOCK_UNUSED", "throws PAGE_ERROR", "misread PAGE_ERROR"],
  );
  assertFailed(other.throws, "PAGE_ERROR", /RangeError: Out of stock/);
  assert.equal(findingsIn(other).refused, "data-failed");
  assert.match(findingsIn(other).framed, /invisible-text/);
  assert.deepEqual(
    report.causes!.filter(({ onlyIn }) => onlyIn),
    [],
  );
  assert.ok(site.picture(other.tall).height > 900);
  assert.deepEqual(
    app.writes.filter((write) => !write.startsWith("POST /graphql")),
    [],
  );
});

test("themes, the login and baselines work there", async (t) => {
  const page = `<style>html { background: #fff } @media (prefers-color-scheme: dark) { html { background: #000; color: #fff } }
    @media (prefers-reduced-motion: no-preference) { html { background: red } }</style>
    <a href="/">Home</a>${script('show(localStorage.token + (navigator.userAgent.includes("Chrome") ? " in Chromium" : " elsewhere"))')}`;
  const app = await serve(t, {
    "/": (request, response) =>
      request.headers.cookie === "session=1"
        ? response.writeHead(200, { "content-type": "text/html" }).end(html(page))
        : redirect("/login")(request, response),
    "/login": "<h1>Sign in</h1>",
  });
  const site = showsProject(
    t,
    app.url,
    { home: { path: "/", shows: /abc elsewhere$/ } },
    { ...MODES, themes: ["light", "dark"], auth: { setup: "login.mts" } },
  ).write({
    "login.mts": `export default ({ page }) => page.goto("/login").then(() => page.evaluate('document.cookie = "session=1"; localStorage.token = "abc"'));`,
  });
  const { executions } = (await site.scan(ONLY)).report;
  assertPassed(...executions);
  assert.deepEqual(
    executions.map((cell) => site.pixel(cell, 300, 200)[1]),
    [255, 0],
  );
  assert.ok(!site.picture(executions[0]).data.includes(Buffer.from([0x55, 0x1a, 0x8b, 255])), "A link looks visited.");
  await site.run(["approve"]);
  const { report } = await site.scan(ONLY);
  assert.deepEqual(
    report.executions.map(({ visual }) => visual!.status),
    ["match", "match"],
  );
  const { stderr } = await site.scan([...ONLY, "--changed"]);
  assert.match(stderr, /not captured again: 2 of 2/);
});

test(
  "a cell that the browser cannot run is listed with its reason, also after a merge",
  STOCK_FIREFOX_ONLY,
  async (t) => {
    const socket = 'new WebSocket("/live").onopen = ({ target }) => target.send("save")';
    const app = await serveAndLogWrites(t, {
      "/socket": list("/api/items", 'new Worker("/socket.js");'),
      "/socket.js": javascript(socket),
      "/own-socket": list(
        "/api/items",
        `new Worker("/idle.js"); await new Promise((done) => (new WebSocket("/live").onopen = done));`,
      ),
      "/idle.js": javascript(""),
      "/shared": script('show("Items"); new SharedWorker("/socket.js")'),
      "/touch": "<p>Hi</p>",
      "/api/items": json(ITEMS),
    });
    const mocks = [{ url: "/api/items", json: [] }];
    const site = casesProject(
      t,
      app.url,
      { socket: { mocks }, "own-socket": { mocks }, shared: {}, touch: { context: { hasTouch: true } } },
      MODES,
    );
    for (const shard of [1, 2]) {
      await site.scan([...ONLY, "--shard", `${shard}/2`]);
      site.move(".statecraft", `shard-${shard}`);
    }
    const { stderr, code } = await site.run(["merge", "shard-1", "shard-2"]);
    const report = site.report();
    assert.deepEqual([code, namesIn(report)], [0, ["own-socket/success small light firefox"]]);
    assert.deepEqual(
      report.skipped!.map(({ cell, reason }) => `${cell}: ${reason}`),
      [
        "socket/success small light firefox: The page has a worker that opens a socket, whose messages cannot be held back in Firefox.",
        "shared/success small light firefox: The page needs a shared worker, whose requests cannot be held back in Firefox.",
        "touch/success small light firefox: Firefox cannot emulate touch (hasTouch).",
      ],
    );
    assert.match(stderr, /1 passed, 4 not scanned, 3 skipped/);
    assert.deepEqual(app.writes, []);
  },
);

test("a browser that is missing, or is none, is named with the fix", async (t) => {
  const app = await serve(t);
  const site = project(t).configure({ baseURL: app.url, routes: [{ id: "home", path: "/" }], modes: ["firefox"] });
  assertRefused(
    await site.run(["scan"], { STATECRAFT_FIREFOX: "no-such-firefox" }),
    "BROWSER_NOT_FOUND",
    /statecraft install firefox/,
  );
  assertRefused(
    await site.run(["scan"], { STATECRAFT_FIREFOX: process.execPath }),
    "BROWSER_LAUNCH_FAILED",
    /statecraft install firefox/,
  );
  assertRefused(await site.run(["install", "firefx"]), "USAGE", /Did you mean "firefox"/);
});

test(
  "what the app's server fetches is mocked there too, and the cell's ticket stays with the app",
  STOCK_FIREFOX_ONLY,
  async (t) => {
    const tickets: unknown[] = [];
    const api = await serve(t, {
      "/items": json(ITEMS),
      "/elsewhere": (request, response) => (
        tickets.push(Object.keys(request.headers).filter((name) => name.includes("statecraft"))),
        response.end()
      ),
    });
    const free = await serve(t);
    free.stop();
    const webServer = { command: `"${process.execPath}" server.mjs`, url: free.url, interceptFetch: true };
    const site = showsProject(
      t,
      free.url,
      { home: { path: "/", mocks: [{ url: "/items", json: [{ name: "Mocked" }] }], shows: /Mocked/ } },
      { ...MODES, webServer },
    ).write({
      "server.mjs": `import http from "node:http";
      http.createServer(async ({ url }, response) => {
        if (url === "/away") return response.writeHead(302, { location: "${api.url}/elsewhere" }).end();
        const [{ name }] = await (await fetch("${api.url}/items")).json();
        response.writeHead(200, { "content-type": "text/html" }).end(name + '<iframe src="/away"></iframe>');
      }).listen(${free.port}, "127.0.0.1");`,
    });
    assertPassed(...(await site.scan(ONLY)).report.executions);
    assert.deepEqual(tickets, [[]]);
  },
);
