import assert from "node:assert/strict";
import { test } from "node:test";
import { html, json, redirect, serve } from "../support/app.js";
import { assertFailed, assertPassed, assertRefused, casesProject } from "../support/project.js";
import { script } from "../support/shows.js";

const DATA = script('show(await (await fetch("/api")).text())');
const page = (status, body) => (_, response) =>
  response.writeHead(status, { "content-type": "text/html" }).end(html(body));

test("another deployment gives the baselines and the known findings, and is no match where it fails", async (t) => {
  const both = {
    "/": "<h1>Home</h1>",
    "/same": '<h1>Total: NaN</h1><img src="/gone.png" width="40" height="40">',
    "/mocked": DATA,
    "/outage": script('await fetch("/down"); show("Fine")'),
    "/down": json({}, 503),
    "/moved": redirect("/"),
  };
  const preview = await serve(t, {
    ...both,
    "/api": json("Preview"),
    "/edited": "<h1>Hello, undefined</h1><p>Sum: 5</p>",
    "/button": "<button>Open</button>",
    ...Object.fromEntries(["/added", "/unknown", "/private", "/broken"].map((path) => [path, "<h1>Fine</h1>"])),
  });
  const production = await serve(t, {
    ...both,
    "/api": json("Production"),
    "/edited": "<h1>Hello, Ada</h1><p>Sum: NaN</p>",
    "/button": "<h1>Soon</h1>",
    "/unknown": redirect("/"),
    "/private": redirect("/login"),
    "/login": "<h1>Sign in</h1>",
    "/broken": page(500, "<h1>Fine</h1>"),
  });
  const site = casesProject(t, preview.url, {
    ...Object.fromEntries(["same", "edited", "added", "unknown", "private", "broken", "outage"].map((id) => [id, {}])),
    moved: { endsAt: "/" },
    mocked: { mocks: [{ url: `${preview.url}/api`, json: "Mocked" }] },
    button: { steps: [{ click: "button" }] },
  });
  const args = ["--against", production.url, "--fail-on-new"];
  const { cells, report, stderr } = await site.scan(args);
  assertPassed(cells.same, cells.mocked, cells.moved, cells.added, cells.unknown, cells.button);
  const withVisual = (status) =>
    Object.keys(cells)
      .filter((id) => cells[id].visual?.status === status)
      .join();
  assert.deepEqual(["match", "changed", "new", undefined].map(withVisual), [
    "same,moved,mocked",
    "edited",
    "added,unknown,button",
    "private,broken,outage",
  ]);
  assertFailed(cells.broken, "OTHER_SIDE_FAILED", /answered 500/);
  assertFailed(cells.private, "OTHER_SIDE_FAILED", /went to \/login/);
  assert.match(cells.outage.failures[0].message, /failed\. .*\/down.*503/);
  assert.equal(cells.edited.visual.changes[0].before, "Hello, Ada");
  const statusOf = (words) => report.causes!.find(({ title }) => words.test(title))!.status;
  assert.deepEqual([/Total: NaN/, /gone\.png/, /^"undefined"/].map(statusOf), ["known", "known", "new"]);
  assert.match(report.fixed![0]!.title, /Sum: NaN/);
  assert.equal(report.project.against, production.url);
  assert.doesNotMatch(stderr, /Accept the pictures/);
  assertRefused(await site.run(["approve", "--prune"]), "USAGE", /says nothing of the stored ones/);
  assert.deepEqual(site.list("."), [".statecraft", "statecraft.config.mts"]);

  await t.test("shards keep what is known", async () => {
    for (const part of [1, 2]) {
      await site.scan([...args, "--route", "same", "--route", "mocked", "--shard", `${part}/2`]);
      site.move(".statecraft", `part-${part}`);
    }
    assert.equal((await site.run(["merge", "part-1", "part-2"])).code, 0);
    assert.deepEqual(
      site.report().causes!.map(({ status }) => status),
      ["known", "known"],
    );
  });

  await t.test("a side that is down, or is the scanned one, is refused", async () => {
    assertRefused(await site.run(["scan", "--against", `${preview.url}/`]), "USAGE", /all would match/);
    production.stop();
    assertRefused(await site.run(["scan", ...args]), "APP_UNREACHABLE", /--against/);
  });
});

async function guardedApp(t, name) {
  const app = await serve(t, {
    "/login": '<form method="post" action="/session"><button>Sign in</button></form>',
    "/session": (_, response) => response.writeHead(303, { "set-cookie": `sid=${name}-cookie`, location: "/" }).end(),
    "/api/search": json("Found"),
    "*": `<button onclick="fetch('/api/orders', { method: 'DELETE' })">Go</button>${script(`
      await Promise.allSettled([fetch("/api/visits", { method: "POST", body: "{}" }), navigator.sendBeacon("/beacon", "x")]);
      show(await (await fetch("/api/search", { method: "POST", body: "{}" })).text())`)}`,
  });
  const seen: { line: string; headers: string }[] = [];
  const [handle] = app.server.listeners("request") as any[];
  app.server.removeAllListeners("request").on("request", (request, response) => {
    if (!request.headers.authorization) return response.writeHead(401, { "www-authenticate": "Basic" }).end();
    const basic = atob(request.headers.authorization.slice(6));
    seen.push({ line: `${request.method} ${request.url}`, headers: JSON.stringify([request.headers, basic]) });
    handle(request, response);
  });
  const writes = () => [...new Set(seen.map(({ line }) => line).filter((line) => !line.startsWith("GET")))].toSorted();
  return { ...app, seen, writes, secretURL: app.url.replace("//", `//ada:${name}-password@`) };
}

test("no write but the login reaches the other side, and no credential crosses", async (t) => {
  const [preview, production] = [await guardedApp(t, "preview"), await guardedApp(t, "production")];
  const cases = {
    clicked: { steps: [{ click: "button" }], writes: "allow" },
    seeded: { hooks: 'beforeNavigate: ({ page }) => page.request.post("/api/seed")' },
    viewer: { auth: "viewer" },
  };
  const site = casesProject(t, preview.secretURL, cases, {
    auth: { setup: "login.mts" },
    roles: { viewer: { storageState: "state.json" } },
    context: { extraHTTPHeaders: { "x-bypass": "preview-header" } },
  }).write({
    "login.mts": 'export default async ({ page }) => { await page.goto("/login"); await page.click("button"); };',
    "state.json": JSON.stringify({ cookies: [{ name: "sid", value: "preview-stored", url: preview.url }] }),
  });
  const { cells, stderr } = await site.scan(["--against", production.secretURL]);
  assertPassed(cells.clicked);
  assertFailed(cells.seeded, "OTHER_SIDE_FAILED", /POST \S+\/api\/seed may be a write/);
  assert.deepEqual(production.writes(), ["POST /session"]);
  assert.ok(
    ["DELETE /api/orders", "POST /api/visits", "POST /api/seed"].every((line) => preview.writes().includes(line)),
  );
  const credentials = ({ seen }) => [...new Set(JSON.stringify(seen).match(/(preview|production)-\w+/g))].toSorted();
  assert.deepEqual(credentials(production), ["production-cookie", "production-password"]);
  assert.deepEqual(credentials(preview), ["preview-cookie", "preview-header", "preview-password", "preview-stored"]);
  assert.match(stderr, /x-bypass[^]*state\.json has no login|state\.json has no login[^]*x-bypass/);
  assert.match(stderr, /--against <other-url>/);
  for (const text of [
    stderr,
    ...site.list(".statecraft/report").map((file) => site.read(`.statecraft/report/${file}`)),
  ])
    assert.doesNotMatch(text, /-password/);
});
