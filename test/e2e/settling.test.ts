import assert from "node:assert/strict";
import { test } from "node:test";
import { json, never, serve } from "../support/app.js";
import { assertFailed, assertPassed } from "../support/project.js";
import { javascript, later, script, showsProject } from "../support/shows.js";

const GREEN = (_, response) =>
  response
    .writeHead(200, { "content-type": "image/svg+xml" })
    .end('<svg xmlns="http://www.w3.org/2000/svg"><rect width="99" height="99" fill="#0f0"/></svg>');
const ENDLESS = (type) => (_, response) => void response.writeHead(200, { "content-type": type }).write("data: 1\n\n");

test("settling waits for what matters, and for nothing else", async (t) => {
  const app = await serve(t, {
    "/slow": later(600, json("done")),
    "/quick": json("ok"),
    "/hang": never,
    "/events": ENDLESS("text/event-stream"),
    "/green.svg": later(1500, GREEN),
    "/chunk.js": later(600, javascript('export default "lazy"')),
    "/chained": script(
      'show("…"); await fetch("/slow?1"); await sleep(200); show(await (await fetch("/slow?2")).json())',
    ),
    "/lazy": script('onload = async () => show((await import("/chunk.js")).default); show("…")'),
    "/image": script('await fetch("/slow"); document.body.innerHTML = `<img src="/green.svg" width="99" height="99">`'),
    "/noise": script(
      'show("ok"); fetch("/events"); new EventSource("/events"); navigator.sendBeacon("/hang"); setInterval(() => fetch("/quick?t=" + Date.now()), 30)',
    ),
    "/held": script('show("Loading"); fetch("/hang")'),
    "/race.js": javascript('Promise.race([fetch("/quick"), fetch("/hang")]).then(() => postMessage(1))'),
    "/shared.js": javascript(""),
    "/workers": script(`new SharedWorker("/shared.js"); const worker = new Worker("/race.js");
      worker.onmessage = () => worker.terminate(); show("…"); show(await (await fetch("/slow")).json())`),
    "/debounced": script('show("…"); await sleep(1200); show("results")'),
    "/tween": script(
      "const start = performance.now(); const draw = () => performance.now() - start < 2500 ? requestAnimationFrame(draw) : show('drawn'); show('…'); draw()",
    ),
  });
  const site = showsProject(t, app.url, {
    chained: { shows: /done/ },
    lazy: { shows: /lazy/ },
    image: {},
    noise: { shows: /ok/ },
    held: { hooks: 'beforeNavigate: ({ page }) => page.route("**/hang", () => {})' },
    workers: { shows: /done/ },
    debounced: { shows: /results/ },
    tween: { shows: /drawn/ },
  });
  const { report, cells } = await site.scan();
  assertPassed(...report.executions);
  assert.deepEqual(
    report.executions.flatMap((cell) => cell.findings.filter(({ check }) => check === "not-settled")),
    [],
  );
  assert.deepEqual(site.pixel(cells.image, 30, 30), [0, 255, 0]);
});

test("settling only warns, a font fails, and both say what they waited for", async (t) => {
  const app = await serve(t, {
    "/hang": never,
    "/slow": script('show("…"); fetch("/hang")'),
    "/restless": script("onmessage = () => (show(Math.random()), setTimeout(postMessage, 5, 0)); postMessage(0)"),
    "/font": script(
      'await new Promise((done) => (onload = done)); document.fonts.add(new FontFace("x", "url(/hang)")); document.body.style.fontFamily = "x"; show("text")',
    ),
  });
  const { cells, stderr } = await showsProject(
    t,
    app.url,
    { slow: {}, restless: {}, font: { ready: "main" } },
    { timeouts: { readiness: 3000 } },
  ).scan();
  assertPassed(cells.slow, cells.restless);
  assert.match(stderr, /Settling ran out of time.*GET http.*\/hang/);
  assert.match(stderr, /Settling ran out of time.*stop changing/);
  assertFailed(cells.font, "READINESS_FAILED", /fonts.*\/hang/);
  assert.ok(cells.font.screenshotPath);
});

test("the clock steps through back-off and delayed skeletons, and the toast stays", async (t) => {
  const retrying = (during, after) =>
    script(`
    const toast = (text, role, ms) => { const box = document.createElement("p"); box.textContent = text; box.role = role; document.body.append(box); setTimeout(() => box.remove(), ms); };
    show("Loading");
    for (const wait of [1000, 2000, 4000, 8000]) { await fetch("/api"); ${during}; await sleep(wait); }
    await fetch("/api"); ${after}`);
  const app = await serve(t, {
    "/alert": retrying("", 'show("Failed"); toast("Oops", "alert", 4000)'),
    "/plain": retrying('show("Neuer Versuch")', 'show("Fehler"); toast("Oops", "none", 4000)'),
    "/each": retrying('toast("Oops", "alert", 900)', 'show("Failed")'),
    "/silent": retrying(
      'if (wait === 1000) toast("Oops", "alert", 4000), show("Orders"), document.body.append(document.createElement("progress"))',
      'document.querySelector("progress").remove()',
    ),
    "/leaves": retrying("", 'show("Failed"); await sleep(5000); location.assign("/skeleton")'),
    "/skeleton": script('fetch("/api"); await sleep(1000); show("Skeleton"); await sleep(5000); show("Gave up")'),
  });
  const mocks = [{ url: "/api", status: 500 }];
  const { report } = await showsProject(
    t,
    app.url,
    {
      alert: { mocks, shows: /Failed\s+Oops/ },
      plain: { mocks, shows: /Fehler\s+Oops/ },
      each: { mocks, shows: /Failed/ },
      silent: { mocks, shows: /Oops/ },
      leaves: { mocks, shows: /Failed/ },
      ready: { path: "/alert", mocks, ready: "text=Failed", shows: /Oops/ },
      skeleton: { mocks: [{ url: "/api", pending: true }], shows: /Skeleton/ },
    },
    { timeouts: { readiness: 14_000 } },
  ).scan();
  assertPassed(...report.executions);
});

test("ready takes plain CSS and any other Playwright selector, early or late, and never a hidden match", async (t) => {
  const app = await serve(t, {
    "/late": script('await sleep(900); document.querySelector("main").innerHTML = "<p>Here</p>"'),
    "/shadow": script('document.querySelector("main").attachShadow({ mode: "open" }).innerHTML = "<p>Here</p>"'),
    "/hidden": '<h1>Hi</h1><p style="visibility: hidden">Here</p><p></p>',
  });
  const cases = {
    late: { ready: "p", shows: /Here/ },
    text: { path: "/late", ready: 'p:has-text("Here")', shows: /Here/ },
    shadow: { ready: "p" },
    hidden: { ready: "p" },
  };
  const { cells } = await showsProject(t, app.url, cases, { timeouts: { readiness: 5000 } }).scan();
  assertPassed(cells.late, cells.text, cells.shadow);
  assertFailed(cells.hidden, "READINESS_FAILED", /ready selector/);
});

test("endsAt follows navigations and runs the gates again, and a reload loop is called one", async (t) => {
  const app = await serve(t, {
    "/guarded": script('if ((await fetch("/api")).status === 401) location.assign("/login?next=1")'),
    "/login": script('show("…"); show(await (await fetch("/slow")).json())'),
    "/slow": later(400, json("Sign in")),
    "/hash": script('show("Sign in"); location.hash = "/login"'),
    "/stays": "<h1>Hello</h1>",
    "/loop": script('await fetch("/api"); location.reload()'),
  });
  const mocks = [{ url: "/api", status: 401 }];
  const { cells } = await showsProject(
    t,
    app.url,
    {
      guarded: { mocks, endsAt: "/login", shows: /Sign in/ },
      hash: { endsAt: "/hash#/login" },
      stays: { endsAt: "/login" },
      loop: { mocks, endsAt: "/login" },
    },
    { timeouts: { readiness: 6000 } },
  ).scan();
  assertPassed(cells.guarded, cells.hash);
  assertFailed(cells.stays, "READINESS_FAILED", /end at .*\/login.*\/stays/);
  assertFailed(cells.loop, "NAVIGATION_FAILED", /reload loop/);
});

test("a long poll for changes is not waited for, even beside something that spins", async (t) => {
  const spinner = '<style>@keyframes turn { to { rotate: 1turn } }</style><p style="animation: turn 1s infinite">*</p>';
  const app = await serve(t, {
    "/watching":
      spinner + script('show((await (await fetch("/api/items")).json())[0].name); await fetch("/api/items?index=7")'),
    "/api/items": (request, response) => request.url!.includes("?") || json([{ name: "Desk lamp" }])(request, response),
  });
  const { cells } = await showsProject(t, app.url, {
    watching: { derive: "long-content", shows: /Desk lamp of/ },
  }).scan();
  assertPassed(cells.watching);
  assert.deepEqual(
    cells.watching.findings.filter(({ check }) => check !== "page-overflow"),
    [],
  );
});
