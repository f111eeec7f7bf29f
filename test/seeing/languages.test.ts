// The same page gets the same verdict in a language, and with class names, that no list has.
import assert from "node:assert/strict";
import { test } from "node:test";
import { json, serve } from "../support/app.js";
import { casesProject, project } from "../support/project.js";

const checksOf = (cell) => cell.findings.map(({ check }) => check).join();
const checksIn = (cells) => Object.fromEntries(Object.entries(cells).map(([id, cell]) => [id, checksOf(cell)]));

const list = (onFailure, around = "", waiting = "Odota") =>
  `${around}<h1>Tilaukset</h1><ul id="out">${waiting}</ul><script>
    const show = (items) => (out.innerHTML = items.map(({ name }) => "<li>" + name).join("") || "Ei tilauksia vielä");
    fetch("/api/items").then((answer) => (answer.ok ? answer.json() : Promise.reject())).then(show, () => { ${onFailure} });
  </script>`;
const says = (text) => `out.textContent = "${text}"`;

test("a failure is told if the page says something that it does not say with no data, or while it loads", async (t) => {
  const pages = {
    price: list("show([])", "<p>Balance $1,509.53</p>"),
    password: list("show([])", '<input type="password">'),
    banner: list("show([])", '<p role="alert">Error reports are now weekly</p>'),
    waits: list(""),
    invented: list(says("No orders yet")),
    stuck: list("", "", "Ladataan…"),
    finnish: list(says("Tilausten lataus epäonnistui.")),
    short: list(says("Virhe")),
    dots: list(says("Hupsista…")),
    japanese: list(says("注文を取得できませんでした")),
  };
  const app = await serve(t, {
    ...Object.fromEntries(Object.entries(pages).map(([id, page]) => [`/${id}`, page])),
    "/api/items": json([{ id: 1, name: "Lamppu" }]),
  });
  const fails = { mocks: [{ url: "/api/items", status: 500 }] };
  const cases = Object.fromEntries(Object.keys(pages).map((id) => [id, fails]));
  const { cells, report, stderr } = await casesProject(t, app.url, cases).scan();
  assert.deepEqual(checksIn(cells), {
    price: "silent-failure",
    password: "silent-failure",
    banner: "silent-failure",
    waits: "silent-failure",
    invented: "silent-failure",
    stuck: "stuck-loading",
    finnish: "",
    short: "",
    dots: "",
    japanese: "",
  });
  assert.match(cells.price.findings[0].message, /It says "Ei tilauksia vielä", as if there were no data\.$/);

  assert.deepEqual(
    report.causes!.map(({ routes }) => routes),
    [["price", "password", "banner", "waits", "invented"], undefined],
  );
  assert.match(
    stderr,
    /^ +success\nprice +!\n[^]*^finnish +✓\n[^]*^! has findings, ✓ passed\n[^]*Routes: price, password/m,
  );
});

test("with no back end, the answer of another state shows what the page says with no data", async (t) => {
  const app = await serve(t, { "/silent": list("show([])"), "/told": list(says("Virhe")) });
  const states = [
    { id: "success", mocks: [{ url: "/api/items", json: [{ name: "Lamppu" }] }] },
    { id: "error", mocks: [{ url: "/api/items", status: 500 }] },
  ];
  const routes = ["silent", "told"].map((id) => ({ id, path: `/${id}`, states }));
  const { report } = await project(t).configure({ baseURL: app.url, routes }).scan(["--state", "error"]);
  assert.deepEqual(report.executions.map(checksOf), ["silent-failure", ""]);
});

test("a page that loads is waited for, and one that has crashed is known, without a word of English", async (t) => {
  const late = (waiting) =>
    `<h1>Tuotteet</h1><div id="out">${waiting}</div><script>setTimeout(() => (out.textContent = "Kaksi tuotetta"), 1800)</script>`;
  const spinner = `<style>@keyframes a { to { transform: rotate(360deg) } }</style>
    <div class="_x9f" style="width: 30px; height: 30px; border: 4px dotted; animation: a 1s infinite"></div>`;
  const boundary = (after) =>
    `<nav><a href="/">Koti</a></nav><main id="out"></main><script>setTimeout(() => {
      try { undefined.map() } catch (error) { console.error(error); ${after} }
    })</script>`;
  const app = await serve(t, {
    "/german": late("Wird geladen…"),
    "/japanese": late("読み込み中…"),
    "/finnish": late("Ladataan..."),
    "/spinner": late(spinner),
    "/stuck": "<h1>Tuotteet</h1><p>Ladataan…</p><script>0</script>",
    "/spinning": `<h1>Tuotteet</h1>${spinner}`,
    "/menu": "<h1>Tuotteet</h1><button>Avaa…</button><p>Lamppu</p><script>0</script>",
    "/crashed": boundary('out.innerHTML = "<h2>Jokin meni vikaan</h2><button>Yritä uudelleen</button>"'),
    "/titled": `<h1>Tuotteet</h1>${boundary('out.innerHTML = "<p>Jokin meni vikaan</p>"')}`,
    "/survived": boundary('setTimeout(() => (out.innerHTML = "<h2>Tervetuloa</h2>"), 50)'),
  });
  const done = { hooks: 'async assert({ page }) { assert.equal(await page.textContent("#out"), "Kaksi tuotetta"); }' };
  const waited = { german: done, japanese: done, finnish: done, spinner: done };
  const { cells } = await casesProject(t, app.url, {
    ...waited,
    stuck: {},
    spinning: {},
    menu: {},
    crashed: {},
    survived: {},
    titled: {},
  }).scan();
  for (const id of Object.keys(waited)) assert.deepEqual([id, cells[id].failures, cells[id].findings], [id, [], []]);
  const { stuck, spinning, menu, crashed, survived } = cells;
  assert.deepEqual([stuck, spinning, menu, crashed, survived].map(checksOf), [
    "stuck-loading",
    "stuck-loading",
    "",
    "crash-screen",
    "",
  ]);
  assert.equal(checksOf(cells.titled), "crash-screen");
  assert.match(crashed.findings[0].message, /"Jokin meni vikaan" It came with TypeError: /);
});

test("a page that says it has no data while it loads is found, and a bare loading word is not", async (t) => {
  const app = await serve(t, {
    "/early": list(says("Virhe"), "", "Ei tilauksia vielä"),
    "/also": list(says("Virhe"), "", "Ei tilauksia vielä").replace("/api/items", "/api/more"),
    "/api/more": json([{ id: 2, name: "Pöytä" }]),
    "/waits": list(says("Virhe")),
    "/api/items": json([{ id: 1, name: "Lamppu" }]),
  });
  const states = [{ id: "loading", derive: "loading" }];
  const routes = ["early", "also", "waits"].map((id) => ({ id, path: `/${id}`, states }));
  const { report } = await project(t).configure({ baseURL: app.url, routes }).scan();
  assert.deepEqual(report.executions.map(checksOf), ["false-empty", "false-empty", ""]);
  assert.deepEqual(
    report.causes!.map(({ title }) => title),
    ['While its data loads, the page says "Ei tilauksia vielä", as it does when there is none.'],
  );
});

test("a failure may be told on another page, and not in the answer's own JSON", async (t) => {
  const app = await serve(t, {
    "/moves": list('location.assign("/virhe")'),
    "/virhe": "<h1>Jokin meni vikaan</h1><p>Yritä myöhemmin uudelleen.</p>",
    "/raw": `<pre id="out"></pre><script>
      fetch("/api/items").then((answer) => answer.json()).then((body) => (out.textContent = JSON.stringify(body, null, 2)));
    </script>`,
    "/api/items": json([{ id: 1, name: "Lamppu" }]),
  });
  const fails = { mocks: [{ url: "/api/items", status: 500, json: { syy: "Kanta on nurin" } }] };
  const { cells } = await casesProject(t, app.url, { moves: { derive: "error" }, raw: fails }).scan();
  assert.deepEqual(checksIn(cells), { moves: "", raw: "leaked-value" });
});

test("all that breaks in a column with no room is one cause, which names the column", async (t) => {
  const page = (content) => `<body style="margin: 0; display: flex; height: 100vh">
    <div style="flex: 0 0 calc(100vw - 90px)">Valikko</div><div id="sisus" style="flex: 1; overflow: hidden">${content}</div>`;
  const app = await serve(t, {
    "/a": page('<h1 class="otsikko">Tilausvahvistukset</h1>'),
    "/b": page('<p class="kortti" style="border: 1px solid; width: 50px">Asiakasrekisteri</p>'),
  });
  const { report } = await casesProject(t, app.url, { a: {}, b: {} }).scan();
  assert.deepEqual(
    report.causes!.map(({ routes, symptoms }) => [routes!.toSorted(), symptoms.at(-1)!.message]),
    [[["a", "b"], "The column #sisus is left only 90 px."]],
  );
});

test("a 404 or a page in place of data is an outage where the page takes it for one", async (t) => {
  const asking = (api, page = list(says("Lataus epäonnistui."))) => page.replace("/api/items", api);
  const expected = `<h1>Profiili</h1><p id="out"></p><script>fetch("/api/gone").then(({ status }) =>
    (out.textContent = status === 404 ? "Profiilia ei vielä ole." : "Virhe"))</script>`;
  const app = await serve(t, {
    "/mistyped": asking("/api/gone"),
    "/html": asking("/fallback"),
    "/fallback": "<h1>Etusivu</h1>",
    "/expected": expected,
    "/optional": asking("/api/gone", list("", "<p>Tervetuloa</p>", "")),
  });
  const { cells } = await casesProject(t, app.url, { mistyped: {}, html: {}, expected: {}, optional: {} }).scan();
  assert.deepEqual(checksIn(cells), { mistyped: "data-failed", html: "data-failed", expected: "", optional: "" });
  assert.deepEqual([cells.mistyped.status, cells.html.status], ["failed", "failed"]);
});
