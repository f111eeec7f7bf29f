import assert from "node:assert/strict";
import { test } from "node:test";
import { json, serve } from "../support/app.js";
import { assertFailed, assertPassed, casesProject } from "../support/project.js";
import { assertAllShown, derivingProject, ITEMS, list, script, showsProject } from "../support/shows.js";
import { serveAndLogWrites } from "../support/writes.js";

const POST =
  "const post = async (url, body) => (await fetch(url, { method: 'POST', body: JSON.stringify(body) })).json();";
const NO_ITEMS = [{ url: "/api/items", json: [] }];
const count = (lines, start) => lines.filter((line) => line.startsWith(start)).length;

test("an app that reads by POST gets true derived states, from its probe's answers", async (t) => {
  const app = await serveAndLogWrites(t, {
    "/shop": script(`${POST} show("Loading…");
      const items = await post("/x1", { at: Date.now(), id: crypto.randomUUID() });
      const { text } = await post("/x2", { count: items.length, id: crypto.randomUUID() });
      document.body.append(Object.assign(document.createElement("nav"), { innerText: text }));
      show(items.map ? items.map(({ name }) => name).join() || "No items" : "Failed");`),
    "/x1": json(ITEMS),
    "/x2": json({ text: "Open today" }),
  });
  const shows = {
    loading: /Loading/,
    empty: /No items\s+Open today/,
    error: /Failed\s+Open today/,
    "long-content": /Desk lamp of the/,
  };
  const { report, cells } = await derivingProject(t, app.url, ["/shop"], shows).scan();
  assertAllShown(report);
  assert.match(cells.empty.warnings.join(), /x2 may be a write, and was not sent. It got the nearest answer/);
  assert.equal(cells["long-content"].warnings, undefined);
  assert.deepEqual(
    app.writes.filter((line) => line.startsWith("POST /x2") && !line.includes('"count":1')),
    [],
  );
});

test("an honest visit is made once, and only for a page that needs one", async (t) => {
  const app = await serveAndLogWrites(t, {
    "/plain": list("/api/items"),
    "/posts": script(`${POST} await fetch("/api/items"); show((await post("/api/track", {}))[0].name)`),
    "/talks": script(`await fetch("/api/items"); const socket = new WebSocket("/");
      socket.onopen = () => socket.send("names"); socket.onmessage = ({ data }) => show(data)`),
    "/pays": script(
      `${POST} await fetch("/api/items"); const names = post("/x3", {}); await post("/x4", {}); show((await names)[0].name)`,
    ),
    "/role": script(`${POST} await fetch("/api/items"); show(await post("/whoami", {}))`),
    "/whoami": (request, response) => json(request.headers.cookie)(request, response),
    "*": json(ITEMS),
  });
  app.sockets.on("connection", (socket) => socket.on("message", () => socket.send("Oak shelf")));
  const asRole =
    'beforeNavigate: async ({ context, page }) => { await context.addCookies([{ name: "role", value: "admin", url: "APP" }]); await page.route("**/api/items", (route) => route.fulfill({ json: [] })); }';
  const site = showsProject(
    t,
    app.url,
    {
      plain: { mocks: NO_ITEMS, shows: /No items/ },
      posts: { mocks: NO_ITEMS },
      again: { path: "/posts", mocks: NO_ITEMS, ready: "text=Desk lamp" },
      pays: { mocks: NO_ITEMS, shows: /Desk lamp/ },
      talks: { mocks: NO_ITEMS, shows: /Oak shelf/ },
      role: { hooks: asRole.replace("APP", app.url), shows: /role=admin/ },
    },
    { mocks: [{ url: "/x4", json: {} }] },
  );
  const { report } = await site.scan();
  assertAllShown({ skipped: [], ...report });
  assert.equal(report.warnings, undefined);
  assert.equal(count(app.requests, "/plain"), 1);
  assert.deepEqual(app.writes.toSorted(), ["POST /api/track {}", "POST /whoami {}", "POST /x3 {}", "SOCKET names"]);
  for (const file of site.list(".statecraft/report"))
    assert.doesNotMatch(site.read(`.statecraft/report/${file}`), /"name"/);
});

test("a page that saves by itself keeps its data, and only its own errors count", async (t) => {
  const saving = (save, then = "") =>
    script(`const url = "/api" + location.pathname; const items = await (await fetch(url)).json(); show(items.map(({ name }) => name).join() || "No items");
      const put = () => fetch(url, { method: "PUT", body: JSON.stringify(items) });
      const fail = () => { console.error("Tallennus ei onnistunut"); throw new Error("Tallennus ei onnistunut"); };
      ${save}; ${then}`);
  const app = await serveAndLogWrites(t, {
    "/always": saving('await put().then(() => document.body.append("Saved"), fail)'),
    "/changed": saving("if (items.length === 0) put().catch(() => setTimeout(fail))"),
    "/leaves": saving("if (items.length === 0) put().catch(() => location.assign('/offline'))"),
    "/broken": saving("if (items.length === 0) put().catch(fail)", "items[0].name"),
    "*": json(ITEMS),
  });
  const cases = {
    always: { derive: "empty", shows: /No items\s+Saved/ },
    changed: { derive: "empty", shows: /No items/ },
    leaves: { derive: "empty", shows: /No items/ },
    longer: { path: "/always", derive: "long-content", shows: /Desk lamp of the/ },
    broken: { derive: "empty" },
  };
  const failOn = { consoleError: true, failedRequest: true };
  const { cells, stderr } = await showsProject(t, app.url, cases, { failOn }).scan(["--strict"]);
  assert.deepEqual([...new Set(app.writes)], [`PUT /api/always ${JSON.stringify(ITEMS)}`]);
  assertPassed(cells.always, cells.changed, cells.leaves, cells.longer);
  assertFailed(cells.broken, "PAGE_ERROR", /^TypeError: Cannot read[^(]*\(reading 'name'\)$/);
  for (const text of [cells.always.warnings.join(), cells.changed.warnings.join(), stderr])
    assert.match(text, /PUT \S+\/api\/\w+ was blocked.*writes: "allow".*data\.include/);
});

test("after a step, only a repeat of the load is answered, and the config can say more", async (t) => {
  const app = await serveAndLogWrites(t, {
    "/list": `<button id="same">Same</button><button id="add">Add</button>${script(`${POST}
      const ask = async (body) => show((await post("/api/shopping-list", body))[0].name + body.n);
      await ask({ n: 1, at: Date.now() });
      same.onclick = () => (show(""), ask({ n: 1, at: Date.now() })); add.onclick = () => ask({ n: 2 })`)}`,
    "*": json(ITEMS),
  });
  const cases = {
    same: { path: "/list", steps: [{ click: "#same" }], shows: /Desk lamp1/ },
    add: { path: "/list", steps: [{ click: "#add" }] },
  };
  const { cells } = await showsProject(t, app.url, cases).scan();
  assertPassed(cells.same, cells.add);
  assert.deepEqual(cells.same.findings, []);
  assert.match(cells.add.findings[0].message, /^POST \S+shopping-list was blocked/);
  assert.deepEqual(
    app.writes.splice(0).map((line) => /"n":\d/.exec(line)![0]),
    ['"n":1', '"n":1'],
  );
  const { report } = await showsProject(
    t,
    app.url,
    { add: { ...cases.add, shows: /Desk lamp2/ } },
    { data: { include: ["/api/shopping-list"] } },
  ).scan();
  assertAllShown({ skipped: [], ...report });
});

test("stepping the clock through retries leaves an idle timer alone", async (t) => {
  const page = (start) =>
    script(`let idle; const wake = () => { clearTimeout(idle); idle = setTimeout(() => {
        document.body.innerText = "Signed out"; fetch("/api/session", { method: "DELETE" }); }, 300_000); };
      wake();
      for (let wait = 1000; !(await fetch("/api/items")).ok; wait *= 2) { ${start}; show("Down, trying again in " + wait); await sleep(wait); }`);
  const app = await serveAndLogWrites(t, { "/once": page(""), "/anew": page("wake()"), "*": json(ITEMS) });
  const state = { mocks: [{ url: "/api/items", status: 500 }], shows: /Down/ };
  const { cells } = await showsProject(
    t,
    app.url,
    { once: state, anew: state },
    { timeouts: { readiness: 30_000 } },
  ).scan();
  assertPassed(cells.once, cells.anew);
  assert.deepEqual([app.writes, cells.once.warnings, cells.anew.warnings], [[], undefined, undefined]);
});

test("the other side gets the login's requests alone, and no answer with a credential in it", async (t) => {
  const deploy = (name) =>
    serveAndLogWrites(t, {
      "/login": `<input id="user"><input id="word" type="password"><button id="go">Kirjaudu</button>${script(`${POST}
        await post("/api/login-views", {}).catch(() => {});
        go.onclick = async () => { const { key } = await post("/a", { user: user.value, word: word.value });
          await post("/b", { key }); localStorage.in = 1;
          await Promise.allSettled([post("/api/tokens", {}), post("/api/messages/7/read", { by: user.value })]); show("In");
          go.onclick = () => post("/api/terms/accept", {}).catch(() => {}); };
        show("Ready")`)}`,
      "/": script(`${POST} const { key } = await post("/renew", {}).catch(() => ({ key: "none" }));
        await fetch("/api/me", { headers: { "x-key": key } }); show((await post("/rest/v1/search_logs", {}))[0].name)`),
      "/a": json({ key: name.repeat(8) }),
      "/renew": json({ key: `${name}-renewed` }),
      "/api/me": (request, response) => (keys.push(`${name} ${request.headers["x-key"]}`), response.end()),
      "*": json(ITEMS),
    });
  const keys: string[] = [];
  const [preview, production] = [await deploy("preview"), await deploy("production")];
  const site = casesProject(t, preview.url, { home: { path: "/" } }, { auth: { setup: "login.mts" } }).write({
    "login.mts": `export default async ({ page }) => { await page.goto("/login"); await page.waitForSelector("text=Ready");
      await page.fill("#user", "ada"); await page.fill("#word", "secret"); await page.click("#go"); await page.waitForSelector("main:text-is('In')");
      await page.click("#go"); };`,
  });
  const { cells } = await site.scan(["--against", production.url]);
  assert.deepEqual(
    production.writes.map((line) => line.split(" ")[1]),
    ["/a", "/b"],
  );
  assert.deepEqual([...new Set(keys)].toSorted(), ["preview preview-renewed", "production none"]);
  assertPassed(cells.home);
  assert.match(cells.home.warnings.join(), /search_logs was kept from the other side, and got this side's answer/);
});

test("exploring sends no GET that has nowhere to show, and still opens what loads its own content", async (t) => {
  const app = await serve(t, {
    "/": `<button id="a">Blorp</button><button id="b">Frob</button><button id="c">Stornieren</button><button id="d">Zib</button>
      <button id="e">Quux</button><p id="note"></p><dialog id="box"><h2>History</h2><img id="face" alt=""><p id="lines"></p></dialog>
      ${script(`a.onclick = () => (new Image().src = "/do/7/a");
        b.onclick = async () => { note.innerText = "Valmis"; await fetch("/do/7/b"); };
        c.onclick = () => fetch("/do/c");
        d.onclick = () => document.body.append(Object.assign(document.createElement("script"), { src: "/do?x=7" }));
        e.onclick = async () => { box.showModal(); face.src = "/users/7/face"; lines.innerText = (await (await fetch("/api/7/lines")).json())[0].name; }`)}`,
    "*": json(ITEMS),
  });
  const { report } = await casesProject(t, app.url, { home: { path: "/" } }, { explore: true }).scan();
  assert.deepEqual(
    app.requests.filter((url) => url.startsWith("/do")),
    [],
  );
  assert.deepEqual(
    report.executions.map(({ stateId }) => stateId),
    ["success", "quux-dialog"],
  );
  assert.deepEqual(report.unexplored!.map(({ name }) => name).toSorted(), ["Blorp", "Frob", "Stornieren", "Zib"]);
});

test("a sitemap is read by the browser, with its name rules and despite the page's policy", async (t) => {
  const app = await serve(t, {
    "/": (_, response) =>
      response
        .writeHead(200, { "content-type": "text/html", "content-security-policy": "default-src 'none'" })
        .end("<h1>Home</h1>"),
    "/sitemap.xml": (_, response) => response.end("<urlset><url><loc>http://shop.test/about</loc></url></urlset>"),
    "/about": "<h1>About</h1>",
  });
  const site = casesProject(
    t,
    "http://shop.test",
    { home: {} },
    { browser: { args: [`--host-resolver-rules=MAP shop.test 127.0.0.1:${app.port}`] } },
  );
  const { stdout, stderr } = await site.run([
    "scan",
    "http://shop.test",
    "--config",
    "statecraft.config.mts",
    "--list",
  ]);
  assert.match(stdout, /about/, stderr);
});
