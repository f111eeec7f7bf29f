import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { json, redirect, serve } from "../support/app.js";
import { cookieOf, formOf, page, sessions, SHOWS, USER } from "../support/login-app.js";
import { assertPassed, project } from "../support/project.js";

const ASK = page("<h1>Kirjaudu</h1>");
const SETUP = { auth: { setup: "login.mts" } };
const show = (code) =>
  `<h1></h1><script type="module">document.querySelector("h1").textContent = await (async () => { ${code} })()</script>`;

/** Scans the paths on three workers, and gives the heading of each. */
async function scanned(t, app, paths, config, files = {}) {
  const routes = paths.map((path, index) => ({
    id: `r${index}`,
    path,
    states: [{ id: "success", setup: "shows.mts" }],
  }));
  const site = project(t, {
    "shows.mts": SHOWS,
    "login.mts": 'export default ({ page }) => page.goto("/in")',
    ...files,
  });
  const result = await site.configure({ baseURL: app.url, routes, workers: 3, ...config }).scan([], USER);
  // The last try of a cell is the one that counts.
  const shown = new Map(
    site
      .read("shown.txt")
      .trim()
      .split("\n")
      .map((line) => line.split(": ") as [string, string]),
  );
  return { ...result, site, shown: routes.map(({ id }) => shown.get(id)) };
}
const stored = (app, id) => ({ "state.json": JSON.stringify({ cookies: [{ name: "sid", value: id, url: app.url }] }) });
const STORED = { auth: { storageState: "state.json" } };
const FOUR = Array(4).fill("/");
const ALL_IN = Array(4).fill("Tilisi");

test("a token that is good for one use serves every cell", async (t) => {
  const users = sessions();
  const rotate = (answer, refuse) => (request, response) =>
    users.live.delete(cookieOf(request)) ? answer(request, users.grant(response)) : refuse(request, response);
  const app = await serve(t, {
    "/in": (request, response) => ASK(request, users.grant(response)),
    "/": show('return (await fetch("/uusi", { method: "POST" })).ok ? "Tilisi" : "Kirjaudu"'),
    "/uusi": rotate(json({}), json({}, 401)),
    "/document": rotate(page("<h1>Tilisi</h1>"), ASK),
  });
  for (const path of ["/", "/document"]) {
    const paths = Array(4).fill(path);
    const fresh = await scanned(t, app, paths, SETUP);
    users.live.add("first");
    const kept = await scanned(t, app, paths, STORED, stored(app, "first"));
    assert.deepEqual([fresh.code, fresh.shown, kept.code, kept.shown], [0, ALL_IN, 0, ALL_IN], path);
    assert.match(kept.stderr, /may not sign in again/);
  }
});

test("a stored token whose second use ends the session is handed on, with nothing else that a cell stored", async (t) => {
  let token: string | undefined = "first";
  const app = await serve(t, {
    "/": show(`const kept = JSON.parse(localStorage.kept ?? "{}");
      const answer = await fetch("/uusi", { method: "POST", body: new URLSearchParams({ t: kept.t }) });
      if (!answer.ok) return "Kirjaudu";
      localStorage.kept = JSON.stringify({ ...(await answer.json()), visits: kept.visits + 1 });
      return kept.visits === 0 ? "Tilisi" : "Leaked"`),
    "/uusi": async (request, response) => {
      const given = (await formOf(request)).get("t");
      if (given === "undefined") return json({}, 401)(request, response);
      token = given === token ? randomUUID() : undefined;
      json({ t: token }, token ? 200 : 401)(request, response);
    },
  });
  const origins = [{ origin: app.url, localStorage: [{ name: "kept", value: '{"t":"first","visits":0}' }] }];
  const { code, shown } = await scanned(t, app, FOUR, STORED, { "state.json": JSON.stringify({ origins }) });
  assert.deepEqual([code, shown], [0, ALL_IN]);
});

test("a session that ends midway is begun again once, and a stored one fails the cells that it missed", async (t) => {
  const users = sessions();
  let isDue = true;
  const app = await serve(t, {
    "/": users.guard("<h1>Tilisi</h1>", redirect("/sisaan")),
    "/sisaan": users.form(),
    "/julkinen": "<h1>Tietoa</h1>",
    "*": (request, response) => {
      if (isDue && request.url === "/late") [isDue] = [false, users.live.clear()];
      users.guard("<h1>Tilisi</h1>", ASK)(request, response);
    },
  });
  const paths = ["/", "/", "/", "/julkinen", "/late", "/a", "/b", "/c"];
  const fresh = await scanned(t, app, paths, {});
  assert.deepEqual([fresh.code, fresh.shown], [0, ["Tilisi", "Tilisi", "Tilisi", "Tietoa", ...ALL_IN]]);
  assert.equal(users.tries.length, 2);

  isDue = true;
  users.live.add("first");
  const kept = await scanned(
    t,
    app,
    ["/julkinen", "/", "/late", "/a"],
    { ...STORED, workers: 1 },
    stored(app, "first"),
  );
  assert.deepEqual(
    kept.report.executions.map(({ failures }) => failures[0]?.message.split(":")[0]),
    [undefined, undefined, "signed-out", "signed-out"],
  );
  assert.match(kept.stderr, /state\.json no longer signs in/);
  assert.equal((await scanned(t, app, ["/a"], STORED, stored(app, "first"))).code, 1);
});

test("an ended session is known by a notice that points to the login, and despite a line that changes", async (t) => {
  const framed = (content) => `<nav>Etusivu <b>Tilaukset</b></nav><main>${content}</main>`;
  let tip = 0;
  const endings = {
    notice: (request) =>
      cookieOf(request) ? page(framed('<h1>Istunto päättyi</h1><a href="/sisaan">Jatka</a>')) : redirect("/sisaan"),
    tip: () =>
      page(
        framed(
          `<h1>Vain jäsenille</h1><p>Tule sisään</p><a href="/sisaan">Jatka</a><p>Vinkki ${"x".repeat(++tip)}</p>`,
        ),
      ),
  };
  for (const ending of Object.values(endings)) {
    const users = sessions();
    let isDue = true;
    const app = await serve(t, {
      "/sisaan": users.form(),
      "*": (request, response) => {
        if (isDue && request.url === "/late" && users.isIn(request)) [isDue] = [false, users.live.clear()];
        (users.isIn(request) ? page(framed("<h1>Tilisi</h1>")) : ending(request))(request, response);
      },
    });
    const { code, shown } = await scanned(t, app, ["/", "/a", "/late", "/b"], { workers: 1 });
    assert.deepEqual([code, shown, users.tries.length], [0, ALL_IN, 2]);
    if (ending === endings.notice) assert.equal((await scanned(t, app, ["/"], STORED, stored(app, "dead"))).code, 1);
  }
});

test("a CryptoKey that cannot be exported reaches each cell", async (t) => {
  const store = `const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const opening = indexedDB.open("keys"); opening.onupgradeneeded = () => opening.result.createObjectStore("s");
    const db = await result(opening); const store = () => db.transaction("s", "readwrite").objectStore("s");
    const ECDSA = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" }; const data = new Uint8Array(3);`;
  const app = await serve(t, {
    "/in": show(`${store} const pair = await crypto.subtle.generateKey(ECDSA, false, ["sign", "verify"]);
      await result(store().put({ pair }, "dpop")); localStorage.known = JSON.stringify(await crypto.subtle.exportKey("jwk", pair.publicKey)); return "Done"`),
    "/": show(`${store} const kept = await result(store().get("dpop")); if (!(kept?.pair.privateKey instanceof CryptoKey)) return "Kirjaudu";
      const known = await crypto.subtle.importKey("jwk", JSON.parse(localStorage.known), ECDSA, true, ["verify"]);
      return (await crypto.subtle.verify(ECDSA, known, await crypto.subtle.sign(ECDSA, kept.pair.privateKey, data), data)) ? "Tilisi" : "Forged"`),
  });
  const login =
    'export default async ({ page }) => { await page.goto("/in"); await page.getByText("Done").waitFor(); }';
  const { report, shown } = await scanned(t, app, ["/", "/"], SETUP, { "login.mts": login });
  assertPassed(...report.executions);
  assert.deepEqual(shown, ["Tilisi", "Tilisi"]);
});
