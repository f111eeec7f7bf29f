// With no flag, a cell fails if its picture is one of something else.
import assert from "node:assert/strict";
import { test } from "node:test";
import { json, redirect, serve } from "../support/app.js";
import { casesProject } from "../support/project.js";

const LOGIN = `<h1>Tervetuloa</h1><form><input type="email"><input type="password"><button>Kirjaudu</button></form>`;
const ARTICLE = `<h1>Tilaukset</h1>${"<p>Yksi</p><p>Kaksi</p><p>Kolme</p><p>Neljä</p><p>Viisi</p>"}<div id="slot"></div>`;
const get = (path) => `fetch("${path}").then((answer) => { if (!answer.ok) throw Error(); return answer.json(); })`;
const query = (name) =>
  `fetch("/api/graphql", { method: "POST", headers: { "content-type": "application/json" }, body: '{"query":"query ${name}{orders{id}}"}' }).then((answer) => answer.json())`;
const list = (data, onFailure = "") =>
  `<h1>Tilaukset</h1><div id="slot"></div><script>${data}.then((rows) => (slot.innerHTML = rows.map((row) => "<p>" + row.name).join(""))).catch(() => { ${onFailure} })</script>`;
const TELL = 'slot.textContent = "Ei onnistunut"';
const ADVERT = `<aside id="advert"></aside><script>${get("/advert")}.then(({ title }) => (advert.textContent = title), () => {})</script>`;
const API = {
  "/rows": json([{ name: "Tee" }, { name: "Hillo" }]),
  "/down": json({}, 500),
  "/advert": json({}, 503),
  "/api/me": json({}, 401),
  "/api/graphql": json({ data: null, errors: [{ message: "Database is down" }] }),
  "/trpc/orders.list": json([{ error: { message: "Down", code: -32603, data: { httpStatus: 500 } } }], 207),
  "/kirjaudu": LOGIN,
  "/portti": "<h1>Tervetuloa</h1><button>Jatka</button>",
  "/home": "<h1>Koti</h1>",
};

async function levelsOf(t, pages, states = {}, config = {}) {
  const served = Object.fromEntries(Object.entries(pages).map(([id, page]) => [`/${id}`, page]));
  const cases = Object.fromEntries(Object.keys(pages).map((id) => [id, states[id] ?? {}]));
  const site = casesProject(t, (await serve(t, { ...API, ...served })).url, cases, config);
  const { cells, code } = await site.scan();
  const levels = Object.entries<any>(cells).map(([id, { findings }]) => [
    id,
    findings.map(({ check, level }) => `${check} ${level}`).join(),
  ]);
  return { site, code, levels: Object.fromEntries(levels) };
}

test("a failed request fails its cell where a person can see it", async (t) => {
  const { levels } = await levelsOf(t, {
    told: list(get("/down"), TELL),
    silent: list(get("/down")),
    placeholder: `${ARTICLE}<p id="count">Ei tilauksia</p><script>${get("/down")}.then((rows) => (count.textContent = rows.length + " kpl"), () => {})</script>`,
    graphql: list(`${query("Orders")}.then(({ data }) => data.orders)`, TELL),
    trpc: list(`${get("/trpc/orders.list?batch=1&input={}")}.then(([{ result }]) => result.data)`, TELL),
    both: list(get("/down"), TELL) + ADVERT,
    either: list(`Promise.all([${get("/down")}, ${get("/advert")}])`, TELL),
    "with-advert": list(get("/rows")) + ADVERT,
    "after-advert": list(`Promise.allSettled([${get("/rows")}, ${get("/advert")}]).then(([{ value }]) => value)`),
    unread: `<h1>Tilaukset</h1><script>fetch("/advert")</script>`,
    extra: `${ARTICLE}<script>${query("Tips")}.then(({ data }) => (slot.textContent = data?.tip ?? ""))</script>`,
  });
  assert.deepEqual(levels, {
    told: "data-failed fail",
    silent: "data-failed fail",
    placeholder: "data-failed fail",
    graphql: "data-failed fail",
    trpc: "data-failed fail",
    both: "data-failed fail,data-failed warn",
    either: "data-failed fail,data-failed fail",
    "with-advert": "data-failed warn",
    "after-advert": "data-failed warn",
    unread: "data-failed warn",
    extra: "data-failed warn",
  });
});

test("a crash screen, a login and a page with nothing fail, unless the state asks for them", async (t) => {
  const crashing = `<script>${get("/rows")}.catch(() => (document.body.innerHTML = "<h1>Whitelabel Error Page</h1>"))</script>`;
  const { levels } = await levelsOf(
    t,
    {
      crash: "<h1>Whitelabel Error Page</h1>",
      forced: crashing,
      gateway: (_request, response) => response.writeHead(502, { "content-type": "text/html" }).end("<h1>Hetki</h1>"),
      white: '<div id="root"></div><script src="/main.js"></script>',
      spinning: "<h1>Tilaukset</h1><p>Loading…</p>",
      widget: `${ARTICLE}<p>Loading…</p>`,
      sent: redirect("/kirjaudu"),
      "sent-on": redirect("/portti?paluu=%2Fsent-on"),
      moved: redirect("/home"),
      meant: redirect("/kirjaudu"),
      "in-place": LOGIN,
      refused: `<p id="slot"></p><script>${get("/api/me")}.catch(() => (slot.textContent = "Kirjaudu sisään"))</script>`,
      public: `${ARTICLE}<script>fetch("/api/me")</script>`,
      kirjaudu: LOGIN,
      visitor: LOGIN,
    },
    { forced: { mocks: [{ url: "/rows", status: 500 }] }, meant: { endsAt: "/kirjaudu" }, visitor: { auth: false } },
  );
  assert.deepEqual(levels, {
    crash: "crash-screen fail",
    forced: "crash-screen warn",
    gateway: "http-status fail",
    white: "blank-page fail",
    spinning: "stuck-loading fail",
    widget: "stuck-loading warn",
    sent: "redirected fail",
    "sent-on": "redirected fail",
    moved: "redirected warn",
    meant: "",
    "in-place": "signed-out fail",
    refused: "signed-out fail",
    public: "",
    kirjaudu: "",
    visitor: "",
  });
});

test("a level in the config counts, and such a cell can be accepted as known", async (t) => {
  const pages = { told: list(get("/down"), TELL), quiet: list(get("/down"), TELL), loud: ARTICLE + ADVERT };
  const states = { quiet: { checks: { "data-failed": "warn" } }, loud: { checks: { "data-failed": "fail" } } };
  const { site, levels, code } = await levelsOf(t, pages, states);
  assert.deepEqual(
    [code, levels],
    [1, { told: "data-failed fail", quiet: "data-failed warn", loud: "data-failed fail" }],
  );
  assert.match((await site.run(["approve"])).stderr, /Skipped told\/success/);
  assert.equal((await site.scan(["--fail-on-new"])).code, 0);
  assert.match((await site.run(["approve"])).stderr, /Approved 3 pictures .* 2 new/);
});
