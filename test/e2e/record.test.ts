import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { check } from "prettier";
import { api, assertReplaysAsLive, frontAndBack, record, recordingOf, showing } from "../support/back-end.js";
import { assertFailed, assertPassed, assertRefused, project } from "../support/project.js";

const PASSWORD = "c0rrect h&rse/battery";
const LOGIN = { STATECRAFT_USERNAME: "ada", STATECRAFT_PASSWORD: PASSWORD };
const ORDERS = ["Ash Grove", "Birch Lane", "Cedar Court"].map((name, index) => ({
  id: index + 1,
  name,
  email: `buyer${index}@real.example`,
}));

const SIGN_IN = `<form><input name="user"><input type="password" name="password"><button>Sign in</button></form><script>
  document.forms[0].onsubmit = async (event) => {
    event.preventDefault();
    const response = await fetch("/api/login", { method: "POST", body: JSON.stringify(Object.fromEntries(new FormData(event.target))) });
    localStorage.avain = JSON.stringify(await response.json());
    location = "/orders";
  };</script>`;

const ORDERS_PAGE = showing(`
  const { pääsy } = JSON.parse(localStorage.avain ?? "{}");
  const claims = pääsy && JSON.parse(atob(pääsy.split(".")[1].replaceAll("-", "+").replaceAll("_", "/")));
  if (!claims || claims.exp * 1000 < Date.now()) location = "/login";
  else {
    show("Hello " + claims.name);
    const headers = { authorization: "Bearer " + pääsy, "x-nonce-id": crypto.randomUUID() };
    const me = await get("/api/me?access_token=" + pääsy, { headers });
    show("Loading…");
    const response = await fetch("/api/orders?_=" + Date.now() + "&check=" + me.csrfToken, { headers });
    document.querySelector("li:last-child").remove();
    if (!response.ok) show("The orders could not be loaded.");
    else {
      const { orders } = await response.json();
      for (const { name } of orders) show(name);
      if (orders.length === 0) show("No orders yet.");
    }
  }`);

async function shop(t) {
  const secrets = new Set([PASSWORD]);
  const secret = (value = randomBytes(16).toString("hex")) => (secrets.add(value), value);
  const part = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
  const signedIn = (answer) =>
    api((call) => {
      const isKnown = secrets.has(/id=(\w+)/.exec(call.headers.cookie)?.[1] ?? "");
      return isKnown ? answer(call) : void call.response.writeHead(401).end();
    });
  const servers = await frontAndBack(
    t,
    { "/login": SIGN_IN, "/orders": ORDERS_PAGE },
    {
      "/api/login": api(({ response }) => {
        response.setHeader("set-cookie", `id=${secret()}; HttpOnly; Path=/; Max-Age=600`);
        const claims = { name: "Ada", exp: Math.round(Date.now() / 1000) + 600, jti: secret() };
        return { pääsy: secret([part({ alg: "HS256" }), part(claims), secret()].join(".")) };
      }),
      "/api/me": signedIn(({ headers }) => ({
        csrfToken: secret(),
        debug: `${headers.cookie} ${encodeURIComponent(PASSWORD)}`,
      })),
      "/api/orders": signedIn(({ response }) => {
        response.setHeader("x-served-by", randomBytes(4).toString("hex"));
        return { orders: ORDERS, took: Math.random() };
      }),
    },
  );
  const app = project(t).configure({
    baseURL: servers.front.url,
    routes: [{ id: "orders", path: "/orders", states: "auto" }],
  });
  return { ...servers, app, secrets };
}

test("an app behind a login is recorded without its secrets, and replayed with no back end and no password", async (t) => {
  const { app, secrets, passed, switchOff } = await shop(t);
  let first;
  const { recorded, replay } = await assertReplaysAsLive(
    app,
    async () => {
      first = recordingOf(app);
      assert.match((await record(app, [], LOGIN)).stderr, /Nothing has changed/);
      assert.deepEqual(recordingOf(app), first);
      switchOff();
    },
    { env: LOGIN },
  );
  assert.deepEqual(Object.keys(replay.cells), ["orders", "loading", "empty", "error", "long-content"]);
  assertPassed(...replay.report.executions);
  assert.deepEqual(passed, []);
  assert.match(recorded.stderr, /The rest is real data[^]*look personal: email/);
  const stored = Object.values(first).join();
  assert.ok(secrets.size > 10 && stored.includes("Birch Lane"));
  for (const secret of secrets)
    for (const spelling of [secret, encodeURIComponent(secret)]) assert.ok(!stored.includes(spelling), spelling);
  assert.ok(await check(app.read("statecraft/recording/orders.har"), { filepath: "orders.har" }));

  const outage = await app.run(["record"], LOGIN);
  assert.notEqual(outage.code, 0);
  assert.deepEqual(recordingOf(app), first);
});

test("a request gets its own answer or none, whatever times and ids it holds", async (t) => {
  const pages = {};
  const script = (page, days) =>
    showing(`
      show((await get("/api/list?page=${page}&nonce=" + Math.random().toString(36).slice(2, 10))).text);
      const id = crypto.randomUUID();
      const search = await post("/api/search", { requestId: id, from: new Date(Date.now() - ${days} * 864e5), to: Date.now() });
      show(search.requestId === id ? search.text : "Another request's answer");
      const form = new FormData();
      form.set("kind", "invoice");
      show((await get("/api/form", { method: "POST", body: form })).text);
      for (let tries = 0; tries < 3; tries++) show((await get("/api/job?visit=" + id)).text);
      show(await fetch("/api/old").then((response) => response.text()));`);
  const tries = new Map();
  let current = script(1, 7);
  pages["/"] = (_, response) => response.setHeader("content-type", "text/html").end(current);
  const { front, passed, switchOff } = await frontAndBack(t, pages, {
    "/api/list": api(({ query }) => ({ text: `Page ${query.page}` })),
    "/api/search": api(({ body }) => ({ requestId: JSON.parse(body).requestId, text: "One week" })),
    "/api/form": api(({ body }) => ({ text: /invoice/.exec(body)?.[0] })),
    "/api/job": api(({ query }) => ({
      text: ["Queued", "Running", "Done"][tries.set(query.visit, (tries.get(query.visit) ?? -1) + 1).get(query.visit)],
    })),
    "/api/old": (_, response) => response.writeHead(302, { location: "/api/new" }).end(),
    "/api/new": (_, response) => response.end("Moved"),
  });
  const app = project(t).configure({ baseURL: front.url, routes: [{ id: "home", path: "/" }] });
  assertRefused(await app.run(["scan", "--replay"]), "RECORDING_NOT_FOUND", /statecraft-ui record/);
  assertPassed((await assertReplaysAsLive(app, switchOff)).replay.cells.home);

  current = script(2, 7);
  const next = (await app.scan(["--replay"])).cells.home;
  assertFailed(next, "NOT_RECORDED", /api\/list.*nearest is GET .*api\/list.*page \(2, not 1\).*record --route home$/);
  current = script(1, 1);
  assertFailed(
    (await app.scan(["--replay"])).cells.home,
    "NOT_RECORDED",
    /POST .*api\/search.* differs in from \(.*, not \{\{now-604800s/,
  );
  assert.deepEqual(passed, []);
});
