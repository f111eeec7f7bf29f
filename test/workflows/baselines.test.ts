import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { cellName } from "../../src/report/cell-id.js";
import { serve } from "../support/app.js";
import { assertFailed, assertPassed, assertRefused, casesProject, POSIX_ONLY, project } from "../support/project.js";

const MANIFEST = "statecraft/baselines/manifest.json";
const failedNames = ({ executions }) => executions.filter((cell) => cell.status === "failed").map(cellName);
const OWN = `statecraft/baselines/${process.platform}`;
const pictures = (site) =>
  Object.keys(JSON.parse(site.read(MANIFEST)).pictures).filter((name) => name.endsWith(".png"));

test("scan, approve, clean scan, CSS change, exactly the affected cells fail, approve, clean", async (t) => {
  const style = "<style>[data-theme=dark] { color-scheme: dark }</style>";
  const pages = { "/a": `${style}<h1>Orders</h1>`, "/b": `${style}<h1>Customers</h1>` };
  const app = await serve(t, pages);
  const viewports = { phone: { width: 300, height: 300 }, wide: { width: 600, height: 300 } };
  const site = casesProject(t, app.url, { a: {}, b: {} }, { viewports, themes: ["light", "dark"] });
  assertRefused(await site.run(["approve"]), "REPORT_NOT_FOUND", /statecraft scan/);
  assert.ok((await site.scan()).report.executions.every((cell) => !("visual" in cell)));
  assert.ok(!site.exists("statecraft"));
  assert.match((await site.run(["approve"])).stderr, /Approved 8 pictures .* 8 new/);
  for (const cell of (await site.scan()).report.executions)
    assert.deepEqual(cell.visual, { status: "match", changedPixels: 0, diffPath: null });

  pages["/b"] += "<style>@media (max-width: 400px) { h1 { margin-left: 3px } }</style>";
  const changed = await site.scan();
  assert.deepEqual([changed.code, failedNames(changed.report)], [1, ["b/success phone light", "b/success phone dark"]]);
  assert.equal(changed.stderr.match(/^ +VISUAL_CHANGE /gm)!.length, 1);
  const cell = changed.report.executions[4]!;
  assertFailed(cell, "VISUAL_CHANGE", new RegExp(`in ${cell.visual!.changedPixels} px`));
  const { data } = site.picture({ screenshotPath: cell.visual!.diffPath });
  const colors = new Set(data.toString("hex").match(/.{8}/g));
  // The heading has only moved, which is blue and not red.
  assert.deepEqual([colors.has("1d5bd6ff"), colors.has("ff0000ff")], [true, false]);
  assert.equal(site.read(cell.visual!.baselinePath!), site.read(`${OWN}/b/success/phone-light.png`));

  await site.run(["approve", "--route", "b", "--theme", "dark"]);
  assert.deepEqual(failedNames((await site.scan()).report), ["b/success phone light"]);
  assert.match((await site.run(["approve"])).stderr, /0 new, 1 changed, 7 unchanged/);
  assert.equal((await site.scan()).code, 0);
  assert.ok(site.list(".statecraft/artifacts/b/success").every((file) => /^\w+-\w+\.png$/.test(file)));
});

test("one digit and a faint tint are caught, and a tolerance lets anti-aliasing pass", async (t) => {
  const digit = (value, style = "") => `<p style="font: 11px sans-serif; ${style}">Total: 12${value}.50</p>`;
  const disc = (x) =>
    `<svg width="200" height="200"><circle cx="${x}" cy="90" r="60"/><path d="M${x} 0 l70 190" stroke="#000" stroke-width="4"/></svg>`;
  const pairs = {
    digit: [digit(6), digit(8)],
    faint: [digit(3, "color: #aaa"), digit(8, "color: #aaa")],
    tint: [digit(1), digit(1, "background: #f1f1f1")],
    size: [digit(1), `${digit(1)}<div style="height: 900px"></div>`],
    edges: [disc(90), disc(90.2)],
    allowed: [digit(6), digit(8)],
    coarse: [digit(1), digit(1, "background: #f1f1f1")],
  };
  const pagesAt = (index) => Object.fromEntries(Object.entries(pairs).map(([id, pair]) => [`/${id}`, pair[index]!]));
  const pages = pagesAt(0);
  const cases = {
    digit: {},
    faint: {},
    tint: {},
    size: { fullPage: true },
    edges: { visual: { threshold: 0.03 } },
    allowed: { visual: { maxChangedPixels: 90 } },
    coarse: { visual: { threshold: 0.3 } },
  };
  const site = casesProject(t, (await serve(t, pages)).url, cases);
  await site.scan();
  await site.run(["approve"]);
  Object.assign(pages, pagesAt(1));
  const { cells } = await site.scan();
  for (const id of ["digit", "faint", "tint"]) assertFailed(cells[id], "VISUAL_CHANGE", /differs/);
  assertFailed(cells.size, "VISUAL_CHANGE", /is 400×9\d\d px, and its baseline 400×300/);
  assertPassed(cells.edges, cells.allowed, cells.coarse);
  assert.notEqual(site.read(cells.edges.screenshotPath), site.read(`${OWN}/edges/success/small-light.png`));
  assert.ok(cells.allowed.visual.changedPixels > 0);
});

test("approve skips other failures, prunes only on request and by the whole config, and explains a mismatch", async (t) => {
  const pages = { "*": "<h1>Hello</h1>" };
  const { url } = await serve(t, pages);
  const site = casesProject(t, url, { a: {}, b: {}, c: {}, broken: { hooks: 'assert() { throw new Error("No"); }' } });
  await site.scan();
  assert.match((await site.run(["approve"])).stderr, /Skipped broken\/success small light: .*ASSERTION_FAILED/);
  assertRefused(await site.run(["approve", "--route", "z"]), "UNKNOWN_FILTER", /no route "z"/);
  site
    .write({ "statecraft/baselines/README.md": "mine" })
    .configure({ baseURL: url, routes: ["a", "b", "d"].map((id) => ({ id, path: "/" })) });
  assert.equal((await site.scan(["--route", "d"])).cells.d.visual.status, "new");
  await site.run(["approve"]);
  assert.equal(pictures(site).length, 4);
  await site.run(["approve", "--prune", "--route", "d"]);
  assert.deepEqual(site.list("statecraft/baselines"), ["README.md", process.platform, "manifest.json"].toSorted());
  assert.deepEqual(site.list(OWN), ["a", "b", "d"]);
  assert.equal(pictures(site).length, 3);

  const manifest = site.read(MANIFEST);
  site.write({
    [MANIFEST]: `\uFEFF${manifest.replace(/Chrome\/\d+/g, "Chrome/99").replaceAll("\n", "\r\n")}`,
    [`${OWN}/d/success/small-light.png`]: "version https://git-lfs.github.com/spec/v1\n",
  });
  pages["/"] = "<h1>Hullo</h1>";
  const { cells, report } = await site.scan();
  assertFailed(cells.a, "VISUAL_CHANGE", /approved on .*Chrome 99, and this scan ran on/);
  assertFailed(cells.d, "VISUAL_CHANGE", /Git LFS/);
  assert.equal(report.warnings!.filter((warning) => warning.includes("Chrome 99")).length, 1);
  site.write({ [MANIFEST]: manifest.replace('"version": 2', '"version": 3') });
  assertRefused(await site.run(["scan"]), "BASELINES_INVALID", /later release/);
  site.write({ [MANIFEST]: `<<<<<<< HEAD\n${manifest}` });
  assertRefused(await site.run(["approve"]), "BASELINES_INVALID", /merge conflict/);
});

test("baselines go beside the last scan's config, and never through a link", POSIX_ONLY, async (t) => {
  const site = casesProject(t, (await serve(t)).url, { a: {} });
  site.write({ "my app/config.mts": site.read("statecraft.config.mts") });
  await site.scan(["--config", "my app\\config.mts"]);
  const outside = project(t);
  fs.mkdirSync(site.path(`my app/${OWN}`), { recursive: true });
  fs.symlinkSync(outside.dir, site.path(`my app/${OWN}/a`));
  assertRefused(await site.run(["approve"]), "OUTPUT_UNSAFE", /symbolic link/);
  assert.deepEqual(outside.list("."), []);
  fs.rmSync(site.path(`my app/${OWN}/a`));
  await site.run(["approve"]);
  assert.deepEqual(site.list(`my app/${OWN}/a/success`), ["small-light.png", "small-light.texts.json"]);
});

test("a baseline that the manifest lists and that is gone fails its cell, until it is approved again", async (t) => {
  const site = casesProject(t, (await serve(t)).url, { a: {} });
  await site.scan();
  await site.run(["approve"]);
  fs.rmSync(site.path(`${OWN}/a`), { recursive: true });
  assertFailed((await site.scan()).cells.a, "VISUAL_CHANGE", /a\/success\/small-light\.png.*the file is gone/);
  assert.match((await site.run(["approve"])).stderr, /Approved 1 picture/);
});
