import assert from "node:assert/strict";
import { test } from "node:test";
import { json } from "../support/app.js";
import { cellsIn, findingsIn } from "../support/modes.js";
import { assertPassed, casesProject } from "../support/project.js";
import { ITEMS } from "../support/shows.js";
import { serveAndLogWrites } from "../support/writes.js";

/** Scans one route a page in this mode alone. */
async function scanIn(t, mode, pages, cases = {}, more = {}) {
  const app = await serveAndLogWrites(t, {
    ...more,
    ...Object.fromEntries(Object.entries(pages).map(([id, page]) => [`/${id}`, page])),
  });
  const all = { ...Object.fromEntries(Object.keys(pages).map((id) => [id, {}])), ...cases };
  const site = casesProject(t, app.url, all, { modes: [mode] });
  const { report } = await site.scan(["--mode", mode]);
  assertPassed(...report.executions);
  return { app, site, report, cells: cellsIn(report, mode) };
}

const tight = (content, style = "") =>
  `<p style="display: inline-block; font: 16px monospace; width: ${content.replace(/<[^>]*>/g, "").length + 1}ch; overflow: hidden; white-space: nowrap; ${style}">${content}</p>`;

test("long-text lengthens the interface's words, and neither data nor code", async (t) => {
  const filled = (url, code) =>
    `${tight('<span id="out">123456789</span>')}<script>fetch("${url}").then((answer) => answer.json()).then((data) => (out.textContent = ${code}))</script>`;
  const { cells, app } = await scanIn(
    t,
    "long-text",
    {
      label: tight("Tallenna"),
      cyrillic: tight("Сохранить"),
      roomy: "<button>Save changes</button><p>A sentence that may wrap as often as it likes.</p>",
      data: filled("/api/items", "data[0].name"),
      catalogue: filled("/en.json", "data.title"),
      kept: ["<code>npm install</code>", '<span translate="no">Harbor</span>', "ada@shop.example", "HB-7421"]
        .map((each) => tight(each))
        .join(""),
      rerendered: `<div id="root">${tight("Save")}</div><script>
        new MutationObserver((_, observer) => { observer.disconnect(); fetch("/draft", { method: "POST" }).catch(() => {}); root.innerHTML = ${JSON.stringify(tight("Saved"))}; })
          .observe(root, { subtree: true, characterData: true })</script>`,
      hydrated: `<p id="own">Welcome</p><script>setTimeout(() => { if (own.textContent !== "Welcome") throw new Error("Mismatch"); }, 800)</script>`,
      stepped: `<button onclick="menu.hidden = false">Open</button><div id="menu" hidden>${tight("Rename")}</div>`,
      stuck: "<p>Loading…</p>",
      fitted: `${tight('<span id="tab">Settings</span>')}<script>let timer;
        onresize = () => { clearTimeout(timer); timer = setTimeout(() => (tab.hidden ||= tab.offsetWidth > tab.parentNode.clientWidth), 100); };</script><h1>Repository</h1>`,
    },
    {
      hydrated: { ready: "#own" },
      stuck: { checks: { "stuck-loading": "warn" } },
      stepped: {
        steps: [{ click: 'text="Open"' }],
        hooks: 'async assert({ page }) { assert.equal(await page.innerText("#menu"), "Rename"); }',
      },
    },
    { "/api/items": json(ITEMS), "/en.json": json({ title: "Overviews" }) },
  );
  const cut = "text-overflow";
  assert.deepEqual(findingsIn(cells), {
    label: cut,
    cyrillic: cut,
    roomy: "",
    data: "",
    catalogue: cut,
    kept: "",
    rerendered: cut,
    hydrated: "",
    stepped: cut,
    stuck: "stuck-loading",
    fitted: "",
  });
  assert.match(cells.rerendered.findings[0].message, /^"Saved" is cut off/);
  assert.deepEqual(app.writes, []);
});

test("large-text doubles the default font size, also in media queries", async (t) => {
  const { cells, site } = await scanIn(t, "large-text", {
    relative: '<p style="width: 60px; overflow: hidden; white-space: nowrap">Invoices</p>',
    below:
      '<div style="height: 900px">Top</div><p style="margin-left: 250px; width: 300px; overflow: hidden; white-space: nowrap">Overdue invoices of this year</p>',
    absolute: '<p style="width: 70px; overflow: hidden; white-space: nowrap; font-size: 14px">Invoices</p>',
    query: "<style>@media (max-width: 15em) { html { background: #0f0 } }</style><p>Narrow</p>",
  });
  assert.deepEqual(findingsIn(cells), {
    relative: "text-overflow",
    absolute: "",
    below: "page-overflow,text-overflow",
    query: "",
  });
  // The outline of a close-up lies on its text, which starts with a stroke.
  const { closeUp } = cells.below.findings[1];
  const inkAt = (x) =>
    Array.from({ length: 20 }, (_, y) => site.pixel({ screenshotPath: closeUp.path }, x, closeUp.box.y + y)[0]).some(
      (red) => red < 99,
    );
  assert.deepEqual([inkAt(closeUp.box.x - 9), inkAt(closeUp.box.x + 3)], [false, true]);
  assert.deepEqual(site.pixel(cells.query), [0, 255, 0]);
});

test("rtl turns the page, and finds what keeps its side", async (t) => {
  const row = (style) => `<div style="display: flex"><b style="${style}">Orders</b><span>Today</span></div>`;
  const placed = (style) =>
    `<div style="position: relative; height: 40px"><button style="position: absolute; ${style}">Close</button></div>`;
  const wrong = {
    aligned: '<section style="text-align: left"><p>One</p><p>Two</p></section>',
    placed: `<h1>Inbox</h1>${placed("right: 0")}`,
    floated: '<div style="height: 40px"><button style="float: right">Close</button></div>',
    pushed: '<div style="display: flex"><b>Orders</b><button style="margin-left: auto">Close</button></div>',
    glued: row("margin-right: 8px"),
    indented: '<p style="padding-left: 60px; transition: all 2s">Reply</p>',
    wrapped: '<div dir="ltr"><p style="text-align: left">The whole app</p></div>',
    reset: '<script>document.documentElement.dir = "ltr"</script><p style="text-align: left">One</p>',
  };
  const right = {
    logical: `${row("margin-inline-end: 8px; transition: all 2s")}${placed("inset-inline-end: 0")}<ul><li>One</li></ul><p style="text-align: end">Two</p>`,
    spacer:
      '<div style="display: flex"><i style="width: 9px; height: 9px; margin-right: 8px"></i><span>Today</span></div>',
    centred: placed("left: 50%; transform: translateX(-50%)"),
    island: '<p>A sentence that is most of the page.</p><pre dir="ltr" style="text-align: left">ls -l</pre>',
    own: '<script>document.documentElement.dir = "rtl"</script><p style="padding-right: 60px">Flipped by its own sheet</p>',
    early:
      '<script>if (document.dir !== "rtl") throw new Error("Not turned yet"); navigator.sendBeacon("/direction")</script><p>One</p>',
  };
  const { cells, app } = await scanIn(t, "rtl", { ...wrong, ...right });
  const expected = (pages, checks) => Object.fromEntries(Object.keys(pages).map((id) => [id, checks]));
  assert.deepEqual(findingsIn(cells), { ...expected(wrong, "not-mirrored"), ...expected(right, "") });
  assert.match(cells.glued.findings[0].message, /touches its neighbour.*margin-right/);
  assert.deepEqual(app.writes, []);
});

test("forced-colors finds the controls and icons that vanish", async (t) => {
  const bare = "border: 0; padding: 0; background: none";
  const icon = (fill) => `<svg width="20" height="20"><circle cx="10" cy="10" r="8" fill="${fill}" /></svg>`;
  const mask = `url("data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'><circle cx='10' cy='10' r='8'/></svg>")`;
  const wrong = {
    burger: `<button aria-label="Menu" style="${bare}"><i style="display: block; width: 24px; height: 4px; background: #222"></i></button>`,
    masked: `<style>i { display: inline-block; width: 20px; height: 20px; background: #222; mask: ${mask} }</style><i></i>`,
    white: `<button aria-label="Add" style="${bare}; background: #036">${icon("#fff")}</button>`,
    knob: '<button role="switch" style="width: 50px; height: 24px; border: 1px solid"><i style="display: block; width: 16px; height: 16px; background: #036"></i></button>',
    ringed: '<input aria-label="Name" style="border: 0; box-shadow: inset 0 0 0 1px #555">',
    shadowed: '<input aria-label="Name" style="border: 0; background: #eee; box-shadow: 0 0 0 1px #888">',
    chart: '<div style="height: 80px"><div style="height: 60%; width: 30px; background: #036"></div></div>',
  };
  const right = {
    native: '<input type="checkbox"><input aria-label="Name"><progress value="0.5"></progress><select></select>',
    inked: `<button aria-label="Add" style="${bare}; background: #036; color: #fff">${icon("currentColor")}</button>`,
    overlay: '<a href="/" aria-label="Open" style="display: block; width: 80px; height: 30px"></a>',
    worded: `<button style="${bare}; background: #036; color: #fff">Save</button>`,
    kept: '<button aria-label="Red" style="border: 0; width: 20px; height: 20px; background: red; forced-color-adjust: none"></button>',
  };
  const pages = Object.entries({ ...wrong, ...right }).map(([id, page]) => [id, `<h1>Settings</h1>${page}`]);
  const { cells } = await scanIn(t, "forced-colors", Object.fromEntries(pages));
  const expected = (each, checks) => Object.fromEntries(Object.keys(each).map((id) => [id, checks]));
  assert.deepEqual(findingsIn(cells), { ...expected(wrong, "vanishes"), ...expected(right, "") });
  assert.equal(cells.burger.findings[0].message, 'The button "Menu" cannot be seen in forced colours.');
});
