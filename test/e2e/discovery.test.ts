import assert from "node:assert/strict";
import { test } from "node:test";
import { json, redirect, serve } from "../support/app.js";
import { assertPassed, assertRefused, project } from "../support/project.js";
import { javascript, script } from "../support/shows.js";

const SMALL = ["--viewport", "mobile", "--theme", "light"];
const LIST = (load) => `show("Loading");
  try { const { items } = await (${load}); show(items.length ? items.map((item) => item.name).join() : "Nothing yet"); } catch { show("Failed"); }`;
const GET = 'fetch("/api/orders?at=" + Date.now())';
const ORDERS = json({ items: [{ id: 1, name: "Zq9 Ash Grove" }], total: 1 });

function shop(t) {
  return serve(t, {
    "/": redirect("/orders"),
    "/orders": `<a href="/orders/17">a</a> <a href="/orders/18">b</a> <a href="/logout">c</a> <a href="/bye">Sign out</a> <a href="/export">d</a>
      <a href="/gone">e</a> <a href="/orders#top">f</a> <a href="http://127.0.0.1:1/">g</a> <form action="/submit"><button>Go</button></form>
      ${script(`await fetch("/api/me"); ${LIST(`(await ${GET}).json()`)}`)}`,
    "/orders/17": "<h1>Order</h1>",
    "/about": "<h1>About</h1>",
    "/export": (_, response) => response.writeHead(200, { "content-disposition": "attachment" }).end("x"),
    "/sitemap.xml": (_, response) => response.end("<urlset><url><loc>https://shop.example/about</loc></url></urlset>"),
    "/api/me": json({ id: 1 }),
    "/api/orders": ORDERS,
  });
}

test("a URL alone finds the routes, derives their states, and says what it left out", async (t) => {
  const app = await shop(t);
  const site = project(t);
  const { report, stderr } = await site.scan([app.url, ...SMALL]);
  assertPassed(...report.executions);
  assert.deepEqual(
    report.executions.map((cell) => `${cell.routeId}/${cell.stateId}`),
    [
      "orders/success",
      "orders/loading",
      "orders/empty",
      "orders/error",
      "orders/long-content",
      "orders-detail/success",
      "about/success",
    ],
  );
  assert.deepEqual(
    report.executions.flatMap((cell) => cell.findings).filter(({ check }) => check === "same-as-sibling"),
    [],
  );
  assert.deepEqual(report.leftOut!.map(({ path }) => path).toSorted(), [
    "/bye",
    "/export",
    "/gone",
    "/logout",
    "/orders/18",
  ]);
  assert.deepEqual(
    report.requests!.map(({ url, treatedAs }) => [url.replace(app.url, ""), treatedAs]),
    [
      ["/api/me", "real"],
      ["/api/orders", "data"],
    ],
  );
  assert.equal(report.skipped!.length, 8);
  assert.match(stderr, /about\/loading[^]*arrives with the HTML/);
  assert.deepEqual(
    app.requests.filter((url) => /logout|bye|submit|orders\/18/.test(url)),
    [],
  );
  assert.doesNotMatch(
    site.read(".statecraft/report/statecraft.json") + site.read(".statecraft/report/index.html"),
    /Zq9/,
  );
  assert.match(site.read(".statecraft/report/index.html"), /api\/me.*real \(the page.*s other requests wait for it\)/);
});

test("--list and init probe without publishing, and init's config lists the same cells", async (t) => {
  const app = await shop(t);
  const site = project(t);
  const listed = await site.run(["scan", app.url, "--list", "--max-routes", "2"]);
  assert.match(listed.stderr, /data {2}GET .*\/api\/orders[^]*\/about\n.*past the limit of 2/);
  assert.deepEqual(site.list("."), []);
  assert.equal((await site.run(["init", app.url, "--max-routes", "2"])).code, 0);
  assert.match(
    site.read("statecraft.config.mts"),
    /\{ id: "orders", path: "\/orders", states: "auto" \},\n {4}\{ id: "orders-detail", path: "\/orders\/17" \}/,
  );
  assert.equal((await site.run(["scan", "--list"])).stdout, listed.stdout);
  assert.deepEqual(site.list("."), ["statecraft.config.mts"]);
  assertRefused(await site.run(["init", app.url]), "INIT_CONFLICT", /already exists/);
  assertRefused(await site.run(["scan", "localhost:3000"]), "USAGE", /http or https/);
});

test("derived states show what they claim over GraphQL, XHR and a service worker", async (t) => {
  const writes: string[] = [];
  const app = await serve(t, {
    "/gql": script(
      `fetch("/write", { method: "POST" }); ${LIST('(await (await fetch("/graphql", { method: "POST", body: JSON.stringify({ query: "query Orders { a }" }) })).json()).data')}`,
    ),
    "/xhr": script(
      LIST(
        'new Promise((done, fail) => { const xhr = new XMLHttpRequest(); xhr.open("GET", "/api/orders"); xhr.onload = () => done(JSON.parse(xhr.responseText)); xhr.onerror = fail; xhr.send(); })',
      ),
    ),
    "/worker": script(
      `await navigator.serviceWorker.register("/sw.js"); while (!navigator.serviceWorker.controller) await sleep(10); ${LIST('(await fetch("/mocked")).json()')}`,
    ),
    "/sw.js": javascript(
      'onactivate = () => clients.claim(); onfetch = (event) => event.request.url.includes("mocked") && event.respondWith(Response.json({ items: [{ name: "Ash Grove" }] }));',
    ),
    "/graphql": json({ data: { items: [{ name: "Ash Grove" }] } }),
    "/api/orders": ORDERS,
    "/write": (request, response) => void (writes.push(request.url!), response.end("{}")),
  });
  const shows = {
    loading: "^Loading",
    empty: "^Nothing yet",
    error: "^Failed",
    offline: "^Failed",
    "long-content": "Ash Grove .*\\w{40}",
  };
  const states = Object.keys(shows).map((derive) => ({ id: derive, derive, setup: "check.mts" }));
  const site = project(t, {
    "check.mts": `import assert from "node:assert"; export default { async assert({ page, state }) { assert.match(await page.innerText("main"), new RegExp(${JSON.stringify(shows)}[state.id])); } }`,
  }).configure({ baseURL: app.url, routes: ["gql", "xhr", "worker"].map((id) => ({ id, path: `/${id}`, states })) });
  const { report } = await site.scan();
  assertPassed(...report.executions);
  assert.equal(report.executions.length, 15);
  // None is repeated, and one that comes after a mock's answer stays in the browser.
  assert.ok(writes.length > 0 && writes.length <= app.requests.filter((url) => url === "/gql").length);
});

test("unauthorized drops the session's credentials, overrides hold, and a state that changes nothing is a finding", async (t) => {
  const app = await serve(t, {
    "/orders": script(
      `if (!(await fetch("/api/me")).ok || (await ${GET}).status === 401) location.assign("/login"); else show("Orders")`,
    ),
    "/login": `<input type="password">${script('if ((await fetch("/api/me")).ok) location.assign("/orders"); else show("Sign in")')}`,
    "/api/me": (request, response) => json({}, request.headers.cookie ? 200 : 401)(request, response),
    "/api/orders": ORDERS,
  });
  const cookie = { name: "sid", value: "1", url: app.url };
  const site = project(t, { "state.json": JSON.stringify({ cookies: [cookie] }) }).configure({
    baseURL: app.url,
    auth: { storageState: "state.json" },
    routes: [
      { id: "orders", path: "/orders", states: ["unauthorized", "empty"].map((derive) => ({ id: derive, derive })) },
      { id: "kept", path: "/orders", states: "auto", data: { exclude: ["/api/orders"] } },
    ],
  });
  const { cells, report } = await site.scan();
  assertPassed(cells.unauthorized);
  assert.deepEqual([cells.unauthorized.url, cells.unauthorized.findings], [`${app.url}/login`, []]);
  assert.match(cells.empty.findings[0].message, /changed nothing/);
  assert.deepEqual(
    report.skipped!.map(({ routeId }) => routeId),
    ["kept", "kept", "kept", "kept"],
  );
  assert.match(
    (await site.run(["scan", `${app.url}/orders`, "--list"])).stderr,
    /leads to a login page.*--storage-state/s,
  );
});

test("discovery stays away from links that may delete, and a broken page is a cell", async (t) => {
  const risky = [
    '<a href="/row/1"><img alt="Delete" width="9" height="9"></a>',
    '<a href="/a/2" aria-label="Remove Ada">Ada</a>',
    '<b id="label">Trash it</b><a href="/b/3" aria-labelledby="label">Go</a>',
    '<a href="/c/4">Permanently and irreversibly delete this workspace with all of its projects</a>',
    '<a href="/deleteuser.php?id=1">Go</a>',
    '<a href="/d/5"><i class="fa fa-trash-can"></i> Ada</a>',
    '<a href="/e/6"><svg><title>Erase</title></svg></a>',
    `<a href="/f/7" onclick="return confirm('Sure?')">Go</a>`,
    '<a href="/g/8"><svg></svg></a>',
  ];
  const app = await serve(t, {
    "/": `<a href="/broken">Billing</a> <a href="/first">First</a> <a href="/second">Second</a> <a href="/lost">Lost</a> ${risky.join(" ")}`,
    // The first page to link to it says nothing of what it does.
    "/first": '<a href="/late">Open</a> <a href="/kept;jsessionid=Zq9secret">Kept</a>',
    "/second": '<a href="/late/">Delete</a>',
    "/kept": "<h1>Kept</h1>",
    "/broken": (_, response) => response.writeHead(500, { "content-type": "text/html" }).end("<h1>Oops</h1>"),
    "/lost": (request) => request.socket.destroy(),
  });
  const site = project(t);
  const { report, cells } = await site.scan([app.url, ...SMALL]);
  assert.deepEqual(
    new Set(app.requests.filter((url) => url !== "/favicon.ico")),
    new Set([
      "/",
      "/index.json",
      "/robots.txt",
      "/sitemap.xml",
      "/broken",
      "/first",
      "/second",
      "/lost",
      "/kept",
      "/statecraft-no-such-page",
    ]),
  );
  assert.equal(report.leftOut!.length, risky.length + 1);
  assert.deepEqual(
    cells.broken.findings.map(({ check }) => check),
    ["http-status"],
  );
  assert.equal(cells.lost.failures[0].code, "NAVIGATION_FAILED");
  assert.doesNotMatch(site.read(".statecraft/report/statecraft.json"), /Zq9/i);
});

test("--failed keeps a discovered route whose link an outage hides", async (t) => {
  const pages = {
    "/": '<a href="/orders">Orders</a>',
    "/orders": '<h1>Orders</h1><script>throw new Error("Boom")</script>',
  };
  const args = [(await serve(t, pages)).url, ...SMALL];
  const site = project(t);
  await site.scan(args);
  pages["/"] = "<h1>Try again later</h1>";
  const { code, cells } = await site.scan([...args, "--failed"]);
  assert.deepEqual([code, cells.orders.status], [1, "failed"]);
});
