// A known finding excuses one finding, where it was and at about its size, and survives a harmless edit.
import assert from "node:assert/strict";
import { test } from "node:test";
import { json, redirect, serve } from "../support/app.js";
import { casesProject, project } from "../support/project.js";

const WIDE = { viewports: { wide: { width: 800, height: 900 } } };
const times = (count, each) => Array.from({ length: count }, (_, index) => each(index)).join("");
const letters = (index) => String.fromCharCode(97 + (index % 26), 97 + Math.floor(index / 26));
const faint = (text, more = "") => `<p ${more} style="color:#fff">${text}</p>`;
const bar = (width) => `<h1>Shop</h1><div class="bar" style="width:${width}px;height:20px;background:#ccc"></div>`;
const tag = (text) => `<div class="tag" style="width:90px;border:1px solid;white-space:nowrap">${text}</div>`;
const shell = (content) =>
  `<div class="shell" style="min-width:min-content"><div class="column"><h1>Shop</h1>${content}</div></div>`;
const SPINNER = `<div class="spinner" style="width:40px;height:40px;border:4px solid #06c"></div>`;
const ADVERT = `<script>fetch("/advert").catch(() => {})</script>`;
const orders = (path) => `<h1>Orders</h1><p>Your latest</p><ul id="list"></ul>${ADVERT}<script>
  fetch("${path}").then((answer) => answer.json()).then((all) => (list.innerHTML = all.map((name) => "<li>" + name).join("")))
    .catch(() => (list.outerHTML = "<p>Ei onnistunut</p>"))</script>`;
const images = (...sources) =>
  `<ul>${sources.map((src) => `<li><img src="${src}" width="30" height="30" alt="">`).join("")}</ul>`;
const GOOD = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>";

/** Accepts the findings of each first page, and gives the checks that fail each second one. */
async function gate(t, edits, config = {}) {
  const pages = {
    "/advert": json({}, 503),
    "/orders": json(["Tea", "Jam"]),
    "/down": json({}, 500),
    "/home": "<h1>Home</h1>",
    ...Object.fromEntries(Object.entries<any>(edits).map(([id, [before]]) => [`/${id}`, before])),
  };
  const cases = Object.fromEntries(Object.keys(edits).map((id) => [id, {}]));
  const site = casesProject(t, (await serve(t, pages)).url, cases, { ...WIDE, ...config });
  await site.scan();
  await site.run(["approve", "--findings"]);
  for (const [id, [, after]] of Object.entries<any>(edits)) pages[`/${id}`] = after;
  const result = await site.scan(["--fail-on-new"]);
  const failing = Object.entries<any>(result.cells).map(([id, { findings }]) => [
    id,
    findings.flatMap(({ level, check }) => (level === "fail" ? check : [])).join(),
  ]);
  return { ...result, site, failing: Object.fromEntries(failing) };
}

test("a known finding hides no new one", async (t) => {
  const many = (count) => times(count, (index) => `<div class="${letters(index)}"><b>undefined</b></div>`);
  const { failing, code, report, site } = await gate(t, {
    outage: [orders("/orders"), orders("/down")],
    crash: [orders("/orders"), `<h1>Whitelabel Error Page</h1>${ADVERT}`],
    moved: [redirect("/home"), redirect("/home")],
    stays: ["<h1>Prices</h1>", redirect("/home")],
    shared: [shell(`<form style="width:900px">Find</form>`), shell(`<form style="width:900px">Find</form>`)],
    checkout: [shell("<form>Pay</form>"), shell(`<form style="width:900px">Pay</form>`)],
    stuck: [`<h1>News</h1><p>Today's stories</p><div>${SPINNER}</div>`, `<h1>News</h1><div>${SPINNER}</div>`],
    grown: [bar(796), bar(2310)],
    many: [many(20), many(21)],
    another: [
      `<h1>Hi</h1>${faint("Log out")}`,
      `<h1>Hi</h1>${faint("Log out")}<h2>Bill</h2><div>${faint("Total")}</div>`,
    ],
    swapped: [
      `<h1>Hi</h1>${faint("Log out")}<h2>Bill</h2><p>Total due</p>`,
      `<h1>Hi</h1><p>Log out</p><h2>Bill</h2>${faint("Total due")}`,
    ],
    row: [images("/gone.png", GOOD, GOOD), images("/gone.png", "/lost.png", GOOD)],
  });
  assert.deepEqual(failing, {
    outage: "data-failed",
    crash: "crash-screen",
    moved: "",
    stays: "redirected",
    shared: "",
    checkout: "page-overflow",
    stuck: "stuck-loading",
    grown: "page-overflow",
    many: "leaked-value",
    another: "invisible-text",
    swapped: "invisible-text",
    row: "broken-image",
  });
  assert.equal(code, 1);
  const fresh = report.causes!.filter(({ status }) => status === "new");
  assert.match(fresh.find(({ cells }) => cells[0]!.startsWith("outage/"))!.title, /\/down answered 500/);
  assert.ok(!fresh.some(({ cells }) => cells.some((name) => /^(moved|shared)\//.test(name))));

  await site.run(["approve", "--findings"]);
  assert.equal((await site.scan(["--fail-on-new"])).code, 0);
});

test("a known finding stays known through a harmless edit", async (t) => {
  const card = (name, inner = faint("Log out now")) => `<h1>Hello</h1><div class="${name}">${inner}</div>`;
  const { failing, code, report, site } = await gate(t, {
    parent: [card("card"), card("panel")],
    own: [card("card", faint("Log out now", 'class="a"')), card("card", faint("Log out now", 'class="b"'))],
    wrapped: [card("card"), card("card", `<section><div>${faint("Log out now")}</div></section>`)],
    sibling: [card("card"), card("card", `<p>First</p><h2>Account</h2>${faint("Log out now")}`)],
    reworded: [card("card"), card("card", faint("Leave"))],
    month: [tag("Delivered 3 May 2026"), tag("Delivered 28 September 2026")],
    monat: [
      `<h1>Hallo</h1>${faint("Montag, 2. März")}`,
      `<div><h1>Hallo</h1><p>Neu</p>${faint("Freitag, 30. Oktober")}</div>`,
    ],
    rows: [images("/a.png", "/b.png"), images("/c.png", "/a.png", "/b.png")],
    shrunk: [bar(1200), bar(830)],
  });
  assert.deepEqual(
    Object.entries(failing).filter(([, checks]) => checks),
    [],
  );
  assert.deepEqual([code, report.fixed], [0, []]);
  assert.ok(report.executions.every(({ findings }) => findings.length > 0));

  await site.run(["approve", "--findings"]);
  const renewed = site.read("statecraft/known.json");
  assert.match(renewed, /size=38\b/, "What has shrunk is known at its new size.");
  assert.match((await site.run(["approve", "--findings"])).stderr, /Nothing was approved/);
});

test("a known finding is new in a cell that did not have it, and known in one that was added", async (t) => {
  const style = (dark) =>
    `<style>p { color: #fff } [data-theme=dark] p { color: ${dark} }</style><h1>Hi</h1><p>Note</p>`;
  const pages = { "/a": style("#000") };
  const { url } = await serve(t, pages);
  const site = casesProject(t, url, { a: {} }, { themes: ["light", "dark"], checks: { "theme-ignored": "off" } });
  await site.scan();
  await site.run(["approve", "--findings"]);
  pages["/a"] = style("#fff");
  const viewports = { small: { width: 400, height: 300 }, wide: { width: 700, height: 300 } };
  site.configure({
    baseURL: url,
    routes: [{ id: "renamed", path: "/a" }],
    themes: ["light", "dark"],
    viewports,
    checks: { "theme-ignored": "off" },
  });
  const { report } = await site.scan(["--fail-on-new"]);
  assert.deepEqual(
    report.executions.map(({ status }) => status),
    ["passed", "failed", "passed", "passed"],
  );
});

test("a defect that has gone to another place is new, and so is a second box that is too wide", async (t) => {
  const pagesAt = (isEdited) => ({
    "/tiles": ["Rabatt", "Umsatz"]
      .map(
        (name, at) =>
          `<div class="k" style="height: 80px"><h2>${name}</h2><b>${at === +isEdited ? "NaN" : 5} €</b></div>`,
      )
      .join(""),
    "/columns": `<table><tr><th>Betrag<th>Datum<tr><td>${isEdited ? "5<td>undefined" : "undefined<td>heute"}</table>`,
    "/renamed": `<h2>${isEdited ? "Nachlass" : "Rabatt"}</h2><b>NaN €</b>`,
    "/subheading": `<h2>Rabatt</h2>${isEdited ? "<h3>Monat</h3>" : ""}<b>NaN €</b>`,
    "/wide": `<div class="alt" style="width: 3000px">Banner</div><form style="width: ${isEdited ? 2000 : 99}px">Kasse</form>`,
  });
  const pages = pagesAt(false);
  const app = await serve(t, pages);
  const routes = Object.keys(pages).map((path) => ({ id: path.slice(1), path }));
  const site = project(t).configure({ baseURL: app.url, routes });
  await site.scan();
  await site.run(["approve", "--findings"]);
  Object.assign(pages, pagesAt(true));
  const { report } = await site.scan(["--fail-on-new"]);
  assert.deepEqual(
    report.executions.filter(({ status }) => status === "failed").map(({ routeId }) => routeId),
    ["tiles", "columns", "wide"],
  );
});
