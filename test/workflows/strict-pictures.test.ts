// What counts as a change of a picture, and what happens to a baseline without its cell or its platform.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { check, getFileInfo } from "prettier";
import { redirect, serve } from "../support/app.js";
import { assertFailed, assertPassed, casesProject, project } from "../support/project.js";

const OWN = `statecraft/baselines/${process.platform}`;
const MANIFEST = "statecraft/baselines/manifest.json";

async function approved(t, pages, cases, config = {}) {
  const { url } = await serve(t, pages);
  const site = casesProject(t, url, cases, config);
  await site.scan();
  await site.run(["approve"]);
  return { site, url };
}

test("a thin line and a faint tint are changes, a masked text is none, and a mask hides no dialog", async (t) => {
  const map = (above) =>
    `<div class="live" style="height:280px;background:#ccc"><p style="position:relative;z-index:1">Map ${above.length}</p></div>${above}`;
  const pairs = {
    border: ["#9ca3af", "#ef4444"].map(
      (color) => `<h1 style="margin:0;color:#fff;background:#111827;border-bottom:1px solid ${color}">Shop</h1>`,
    ),
    tint: ["#fff", "#f9fafb"].map(
      (color) => `<button style="width:280px;height:48px;border:0;background:${color}">Settings</button>`,
    ),
    modal: ["Save route", "Delete all"].map((text) =>
      map(`<dialog>${text}</dialog><script>document.querySelector("dialog").showModal()</script>`),
    ),
    menu: ["Save route", "Delete all"].map((text) =>
      map(`<div style="position:fixed;top:90px;z-index:5;background:#fff">${text}</div>`),
    ),
    time: ["2 minutes", "12 minutes"].map(
      (text) => `<p>Updated <time class="live"><b>${text}</b> ago</time> by Ada</p>`,
    ),
    badge: ["3", "1,204"].map(
      (text) => `<div style="display:flex"><span class="live">${text}</span><span>unread</span></div>`,
    ),
    canvas: ["red", "blue"].map(
      (color) =>
        `<h1>Chart</h1><canvas class="live" width="151" height="75" style="border-radius:9px"></canvas><script>const pen = document.querySelector("canvas").getContext("2d"); pen.fillStyle = "${color}"; pen.fillRect(0, 0, 151, 75)</script>`,
    ),
    frame: ["red", "blue"].map(
      (color) => `<h1>Film</h1><iframe class="live" width="151" height="75" srcdoc="<body bgcolor=${color}>"></iframe>`,
    ),
    beside: [
      ["Sent", "secret one"],
      ["Paid", "secret number two"],
    ].map(([label, text]) => `<p>${label} <time class="live">${text}</time></p>`),
  };
  const pagesAt = (index) => Object.fromEntries(Object.entries(pairs).map(([id, pair]) => [`/${id}`, pair[index]]));
  const pages = pagesAt(0);
  const hooks = 'async assert({ page }) { assert.match(await page.innerText("time"), /2 minutes ago/); }';
  const cases = { ...Object.fromEntries(Object.keys(pairs).map((id) => [id, {}])), time: { hooks } };
  const { site } = await approved(t, pages, cases, { mask: [".live"] });
  Object.assign(pages, pagesAt(1));
  const { cells } = await site.scan();
  for (const id of ["border", "tint", "modal", "menu", "beside"]) assertFailed(cells[id], "VISUAL_CHANGE", /differs/);
  assertPassed(cells.time, cells.badge, cells.canvas, cells.frame);
  for (const id of ["canvas", "frame"]) assert.deepEqual(site.pixel(cells[id], 60, 120), [255, 0, 255]);
  assert.equal(cells.modal.visual.changes[0].after, "Delete all");
  for (const file of [
    ".statecraft/report/statecraft.json",
    ".statecraft/report/index.html",
    `${OWN}/beside/success/small-light.texts.json`,
  ])
    assert.doesNotMatch(site.read(file), /secret (one|number)/);
});

test("a route with a new id is compared with its old baselines, and one that is gone is noticed", async (t) => {
  const pages = { "/a": "<h1>Orders</h1>", "/b": "<h1>Bills</h1>", "/c": "<h1>Help</h1>" };
  const { site, url } = await approved(t, pages, { a: {}, b: {}, c: {} });
  const routes = [
    { id: "orders", path: "/a" },
    { id: "bills", path: "/b" },
  ];
  site.configure({ baseURL: url, routes });
  pages["/b"] = "<h1>Oops</h1>";
  const { cells, stderr } = await site.scan();
  assert.equal(cells.orders.visual.status, "match");
  assertFailed(cells.bills, "VISUAL_CHANGE", /differs/);
  assert.match(stderr, /Not covered: 1 baseline with no cell/);

  await site.run(["approve"]);
  assert.deepEqual(site.list(OWN), ["bills", "c", "orders"]);
  assert.equal((await site.scan()).code, 0);
  assert.equal((await site.scan(["--fail-on-new", "--route", "orders"])).code, 0);
  const gated = await site.scan(["--fail-on-new", "--junit", "junit.xml"]);
  assert.equal(gated.code, 1);
  assert.match(gated.stderr, /c\/success.*\n +BASELINE_LOST 1 baseline has no cell[^]*approve --prune/);
  assert.match(site.read("junit.xml"), /<failure type="BASELINE_LOST"/);
  await site.run(["approve", "--prune"]);
  assert.equal((await site.scan(["--fail-on-new"])).code, 0);
});

test("each platform has baselines of its own, and one with none passes no gate", async (t) => {
  const { site } = await approved(t, { "/a": "<h1>Orders</h1>" }, { a: {} });
  site.move(OWN, "statecraft/baselines/sunos");
  site.write({ [MANIFEST]: site.read(MANIFEST).replaceAll(process.platform, "sunos") });
  const plain = await site.scan();
  assert.deepEqual([plain.code, plain.cells.a.visual.status], [0, "new"]);
  assert.match(plain.stderr, new RegExp(`No baselines for ${process.platform}.*sunos[^]*1 cell not compared`));
  assertFailed((await site.scan(["--fail-on-new"])).cells.a, "NOT_COMPARED", /for sunos/);
  await site.run(["approve", "--prune"]);
  assert.deepEqual(site.list("statecraft/baselines"), [process.platform, "manifest.json", "sunos"].toSorted());
  assert.equal((await site.scan(["--fail-on-new"])).cells.a.visual.status, "match");
});

test("pruning spares an explored state until a scan has looked for it", async (t) => {
  const pages = {
    "/a": `<h1>Orders</h1><button onclick="sheet.showModal()">Filter</button><dialog id="sheet"><h2>Filter</h2></dialog>`,
  };
  const site = casesProject(t, (await serve(t, pages)).url, { a: {} });
  await site.scan(["--explore"]);
  await site.run(["approve"]);
  assert.equal((await site.scan(["--fail-on-new"])).code, 0);
  await site.run(["approve", "--prune"]);
  assert.deepEqual(site.list(`${OWN}/a`), ["filter-dialog", "success"]);
  pages["/a"] = `<h1>Orders</h1><button>Filter</button>`;
  assert.match((await site.scan(["--explore", "--fail-on-new"])).stderr, /a\/filter-dialog.*\n +BASELINE_LOST/);
  await site.run(["approve", "--prune"]);
  assert.deepEqual(site.list(`${OWN}/a`), ["success"]);
});

test("all that is stored is clean under Prettier, at any width", async (t) => {
  const page = `<h1>注文 👩‍👩‍👧 "x"</h1><p style="color:#fff">${"Lång text ".repeat(9)}</p><p>undefined</p>`;
  const { site } = await approved(t, { "/a": page, "/b": "<h1>B</h1>", "/c": "<hr>" }, { a: {}, b: {}, c: {} });
  const files = fs
    .readdirSync(site.path("statecraft"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".json"));
  assert.equal(files.length, 5);
  for (const file of files) {
    const { inferredParser } = await getFileInfo(file, { resolveConfig: false });
    for (const printWidth of [80, 200])
      assert.ok(await check(site.read(`statecraft/${file}`), { parser: inferredParser!, printWidth }), file);
  }
});

test("another side that has none of the pages, or leads to a login, fails", async (t) => {
  const own = { "/a": "<h1>Orders</h1>", "/b": "<h1>Bills</h1>" };
  const site = casesProject(t, (await serve(t, own)).url, { a: {}, b: {} });
  const empty = await site.scan(["--against", (await serve(t, {})).url]);
  assert.equal(empty.code, 1);
  assertFailed(empty.cells.a, "OTHER_SIDE_FAILED", /has none of these pages/);
  const gated = {
    ...own,
    "/b": redirect("/anmelden"),
    "/anmelden": "<h1>Willkommen</h1><button>Weiter mit Firma</button>",
  };
  const { cells } = await site.scan(["--against", (await serve(t, gated)).url]);
  assertPassed(cells.a);
  assertFailed(cells.b, "OTHER_SIDE_FAILED", /went to \/anmelden/);
});

test("the coverage line counts what was not visited and what was skipped", async (t) => {
  const { url } = await serve(t, { "/": `<h1>Home</h1><a href="/help">Help</a>`, "/help": "<h1>Help</h1>" });
  const { stderr } = await project(t).scan([url, "--max-routes", "1"]);
  assert.match(
    stderr,
    /^Coverage: 4 of 4 cells passed, in 1 state of 1 route\. Not covered: 1 route not visited, 4 states skipped\.$/m,
  );
  assert.doesNotMatch(stderr, /100%/);
});
