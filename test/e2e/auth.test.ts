import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../support/app.js";
import { assertPassed, assertRefused } from "../support/project.js";
import { later, script, showsProject } from "../support/shows.js";

const STORE = `const db = await new Promise((done) => { const open = indexedDB.open("db"); open.onupgradeneeded = () => open.result.createObjectStore("s"); open.onsuccess = () => done(open.result); });
  const store = () => db.transaction("s", "readwrite").objectStore("s");
  const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));`;
const PAGES = {
  "/login": `<button>In</button>${script(`document.querySelector("button").onclick = async () => { await fetch("/session"); ${STORE}
    await result(store().put("idb", "key")); localStorage.token = "local"; sessionStorage.token = "session"; location.assign("/home"); }`)}`,
  "/session": later(300, (_, response) => response.writeHead(200, { "set-cookie": "sid=Zq9secret" }).end()),
  "/logout": script('if (sessionStorage.token) { sessionStorage.clear(); location.reload(); } else show("out")'),
  "*": script(
    `${STORE} show(["in:", document.cookie.length, localStorage.token, sessionStorage.token, await result(store().get("key"))].join())`,
  ),
};

test("a login runs once, all four kinds of storage reach each cell, and none reaches the disk", async (t) => {
  const app = await serve(t, PAGES);
  const signedIn = { shows: /^in:,13,local,session,idb$/ };
  const site = showsProject(
    t,
    app.url,
    {
      one: signedIn,
      two: signedIn,
      out: { auth: false, shows: /^in:,0,,,$/ },
      logout: { endsAt: "/logout", ready: "text=out" },
    },
    { auth: { setup: "./login.mts" } },
  );
  site.write({
    "login.mts": 'export default async ({ page }) => { await page.goto("/login"); await page.click("button"); };',
  });
  assertPassed(...(await site.scan()).report.executions);
  assert.equal(app.requests.filter((url) => url === "/session").length, 1);
  assert.doesNotMatch(site.read(".statecraft/report/statecraft.json"), /Zq9secret/);
  assert.deepEqual(site.list(".statecraft/artifacts"), ["logout", "one", "out", "two"]);

  for (const [source, message] of [
    ['export default () => { throw new Error("wrong password"); }', /login\.mts.*wrong password/],
    ["export default () => {}", /no cookie/],
    ["export default {}", /default-export a function/],
  ] as const) {
    assertRefused(await site.write({ "login.mts": source }).run(["scan"]), "AUTH_FAILED", message);
  }
  assert.equal(site.report().summary.passed, 4);
});

test("a storage state file signs in, however it was saved", async (t) => {
  const app = await serve(t, PAGES);
  const state = { cookies: [], origins: [{ origin: app.url, localStorage: [{ name: "token", value: "é" }] }] };
  const site = showsProject(t, app.url, { home: { shows: /,é,/ } }).write({
    "my auth/state.json": `\uFEFF${JSON.stringify(state, null, 2).replaceAll("\n", "\r\n")}`,
    "broken.json": '{ "cookies": Zq9secret',
  });
  assertPassed((await site.scan(["--storage-state", "my auth\\state.json"])).cells.home);
  const broken = await site.run(["scan", "--storage-state", "broken.json"]);
  assertRefused(broken, "AUTH_FAILED", /not a Playwright storage state/);
  assert.doesNotMatch(broken.stderr, /Zq9/);
});
