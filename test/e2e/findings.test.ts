import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { html, redirect, serve } from "../support/app.js";
import { launch } from "../support/browser.js";
import { assertFailed, assertPassed, casesProject, project, until } from "../support/project.js";
import { script } from "../support/shows.js";

const checksOf = (cell) => cell.findings.map((finding) => finding.check).join();
const LEAK = '<p class="total" style="position: absolute; left: 50px; top: 100px; margin: 0">Total: NaN</p>';

test("levels, --strict and exemptions, and the finding in the report", async (t) => {
  const app = await serve(t, {
    "*": `${LEAK}<script>window.changes = 0; onload = () => new MutationObserver(() => changes++).observe(document, { subtree: true, childList: true, attributes: true })</script>`,
  });
  const site = casesProject(t, app.url, {
    warns: { hooks: 'async assert({ page }) { assert.equal(await page.evaluate("changes"), 0); }' },
    fails: { checks: { "leaked-value": "fail" } },
    off: { checks: { "leaked-value": "off" } },
    exempt: { exempt: [".total"] },
    masked: { mask: [".total"] },
  });
  const { cells } = await site.scan();
  assertPassed(cells.warns, cells.off, cells.exempt);
  const [{ box, ...finding }] = cells.warns.findings;
  assert.deepEqual(finding, {
    check: "leaked-value",
    level: "warn",
    message: '"NaN" shows as content, in "Total: NaN".',
    selector: "p.total",
    clues: { classes: ["total"], text: "Total: NaN" },
  });
  assert.ok(box.x === 50 && box.y >= 100 && box.y < 110);
  assertFailed(cells.fails, "CHECK_FAILED", /^leaked-value: /);
  assert.deepEqual([cells.off, cells.exempt, cells.masked].map(checksOf), ["", "", ""]);

  const page = await (await launch(t)).newPage();
  await page.goto(`${pathToFileURL(site.path(".statecraft/report/index.html")).href}?check=leaked-value`);
  assert.equal(await page.textContent("#count"), "Showing 2 of 5 cells");
  await page.locator(".tile:visible").first().click();
  await until(() => page.evaluate('document.querySelector("#inspector img").naturalWidth'));
  const [picture, outline] = await Promise.all(
    ["img", "rect"].map((tag) => page.locator(`#inspector ${tag}`).boundingBox()),
  );
  assert.ok(Math.abs(outline!.x - picture!.x - 50) < 8 && Math.abs(outline!.y - picture!.y - box.y) < 8);

  const strict = await site.scan(["--strict"]);
  assert.deepEqual(
    strict.report.executions.map((cell) => cell.status),
    ["failed", "failed", "passed", "passed", "passed"],
  );
  assert.equal(strict.stderr.match(/shows as content/g)?.length, 1);
  const invalid = await casesProject(t, app.url, { home: { exempt: ["text=Total"] } }).scan();
  assertFailed(invalid.cells.home, "CHECK_FAILED", /not a valid selector/);
});

test("http-status, redirected, not-settled and a11y", async (t) => {
  const app = await serve(t, {
    "/gone": (_, response) => response.writeHead(404, { "content-type": "text/html" }).end(html("Gone")),
    "/private": redirect("/login"),
    "/slash": redirect("/slash/?page=1"),
    "/busy": script("onmessage = () => (show(Math.random()), setTimeout(postMessage, 5, 0)); postMessage(0)"),
    "/access": "<main><h1>Form</h1><button></button></main>",
    "*": "<main><h1>Hello</h1></main>",
  });
  const a11y = { checks: { a11y: "warn" } };
  const { report } = await casesProject(t, app.url, {
    gone: {},
    expected: { path: "/gone", status: 404 },
    private: {},
    declared: { path: "/private", endsAt: "/login" },
    slash: {},
    busy: {},
    access: a11y,
    unasked: { path: "/access" },
    accessible: a11y,
  }).scan();
  assert.deepEqual(report.executions.map(checksOf), [
    "http-status",
    "",
    "redirected",
    "",
    "",
    "not-settled",
    "a11y",
    "",
    "",
  ]);
});

test("states that look the same, and a dark theme that is ignored", async (t) => {
  const app = await serve(t, {
    "/": script(
      'localStorage.getItem("app-theme"); const { ok } = await fetch("/api"); show((ok ? "No orders" : "Failed") + " at " + new Date().toISOString().slice(11, 23))',
    ),
    "/api": (_, response) => response.end(),
    "/inverted": "<style>html { background: #fff } [data-theme=dark] { filter: invert(1) }</style><h1>Hello</h1>",
  });
  const states = [
    { id: "success" },
    { id: "error", mocks: [{ url: "/api", status: 500 }] },
    { id: "empty", mocks: [{ url: "/api", json: [] }] },
  ];
  const site = project(t).configure({
    baseURL: app.url,
    themes: ["light", "dark"],
    routes: [
      { id: "orders", path: "/", states },
      { id: "inverted", path: "/inverted" },
    ],
  });
  const all = await site.scan();
  assert.deepEqual(all.report.executions.map(checksOf), [
    "",
    "theme-ignored",
    "",
    "theme-ignored",
    "same-as-sibling",
    "same-as-sibling,theme-ignored",
    "",
    "",
  ]);
  assert.equal(all.report.warnings, undefined);
  const { stderr } = await site.scan(["--route", "orders"]);
  assert.match(stderr, /Warning: .*localStorage: \{ "app-theme": "dark" \}/);
  assert.equal(stderr.match(/theme-ignored/g)!.length, 1);
});
