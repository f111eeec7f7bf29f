import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { html, serve } from "../support/app.js";
import { assertRefused, casesProject } from "../support/project.js";

const STYLES = `.card { width: 200px; border: 1px solid gray; overflow-wrap: anywhere }
@media (max-width: 500px) {
  .card .email { white-space: nowrap }
}`;
const SCRIPT = "function total(order) {\n  return order.lines.length;\n}\ntotal({});";
const card = (address) =>
  `<link rel="stylesheet" href="/app.css"><div class="card"><p class="email Card-module__line--Z2j5F" data-testid="contact">${address.repeat(12)}</p></div>`;
const text = (type, body) => (_, response) => response.writeHead(200, { "content-type": type }).end(body);
const status = (code) => (_, response) =>
  response.writeHead(code, { "content-type": "text/html" }).end(html(`<h1>Oh ${code}</h1>`));
const argsOf = (command) => command.split(" ").slice(3);

test("causes: one for each bug, with its place, the same in every output", async (t) => {
  const pages = {
    "/a": `<h1>A</h1>${card("ada.lovelace")}`,
    "/b": `<h1>B</h1><p>More</p>${card("grace.hopper")}`,
    "/low": '<h1>Low</h1><p style="margin-top: 900px; background: teal">Sum: NaN</p>',
    "/throws": '<h1>Throws</h1><script src="/app.js"></script>',
    "/gone": status(404),
    "/denied": status(403),
    "/app.css": text("text/css", STYLES),
    "/app.js": text("text/javascript", SCRIPT),
  };
  const app = await serve(t, pages);
  const mocks = [{ url: "/app.css", body: STYLES, headers: { "content-type": "text/css" } }];
  const cases = { a: { mocks, steps: [{ click: "text=A" }] }, b: {}, low: {}, throws: {}, gone: {}, denied: {} };
  const site = casesProject(t, app.url, cases).write({
    "public/app.css": `\uFEFF${STYLES.replaceAll("\n", "\r\n")}`,
    "app.js": SCRIPT,
  });
  const first = await site.scan(["--markdown", "out.md", "--junit", "out.xml"]);
  const causes = first.report.causes!;
  const [thrown, , , overflow, leak] = causes as any[];
  assert.deepEqual(
    causes.map(({ symptoms, cells }) => `${symptoms.map(({ label }) => label).join("+")} ${cells.length}`),
    ["PAGE_ERROR 1", "http-status 1", "http-status 1", "text-overflow+page-overflow 2", "leaked-value 1"],
  );
  assert.deepEqual([thrown.source, first.cells.throws.failures[0].source], Array(2).fill({ file: "app.js", line: 2 }));
  assert.deepEqual(overflow.rule, { selector: ".card .email", file: "public/app.css", line: 3 });
  assert.deepEqual(
    [overflow.source, overflow.clues.testId, overflow.clues.classes],
    [undefined, "contact", ["email", "Card-module__line"]],
  );
  assert.match(overflow.excerpt, /^<p class="email \S+" data-testid="contact">ada.lovelace.*…<\/p>$/);
  assert.deepEqual([overflow.mocks, overflow.steps], [["/app.css answers 200"], ["click text=A"]]);
  const { data } = PNG.sync.read(fs.readFileSync(site.path(leak.cropPath)));
  assert.ok(data.includes(Buffer.from([0, 128, 128, 255])), "The crop shows what lies below the cell's picture.");
  for (const output of [
    first.stderr,
    site.read("out.md"),
    site.read(".statecraft/report/index.html"),
    site.read("out.xml").split('"Causes"')[1]!,
  ])
    assert.deepEqual(
      [...new Set(output.match(/(?<=--cause )\w+/g))],
      causes.map(({ id }) => id),
    );
  assert.ok(site.read("out.md").includes(`Rule: .card .email in public/app.css:3`));
  assert.ok(site.read("out.md").includes(`Picture: ${overflow.cropPath}\nRerun: ${overflow.rerun}`));

  await t.test("--cause captures its cells and keeps the rest, and other data and places keep its id", async () => {
    assertRefused(
      await site.run(["scan", "--cause", "0123"]),
      "UNKNOWN_FILTER",
      new RegExp(`no cause "0123"[^]*${leak.id}`),
    );
    pages["/a"] = `<p>First</p><h1>A</h1>${card("alan.turing")}`;
    const { report, stderr } = await site.scan(argsOf(overflow.rerun));
    assert.deepEqual(
      report.executions.flatMap((cell) => (cell.capturedAt ? [] : cell.routeId)),
      ["a", "b"],
    );
    assert.deepEqual(
      report.causes!.map(({ id }) => id),
      causes.map(({ id }) => id),
    );
    assert.ok(report.causes!.every(({ cropPath }) => site.exists(cropPath!)));
    assert.match(stderr, /is still there/);
  });

  await t.test("approve accepts findings as known, and --fail-on-new fails only for others", async () => {
    assertRefused(await site.run(["approve", "--cause", thrown.id]), "USAGE", /PAGE_ERROR, and only findings/);
    const approval = await site.run(["approve", "--findings"]);
    assert.match(approval.stderr, new RegExp(`Accepting 4 findings as known:[^]*${leak.id} leaked-value "NaN"`));
    assert.deepEqual(site.list("statecraft"), ["known.json"]);
    const gate = ["--fail-on-new", "--strict", "--route", "b", "--route", "low"];
    const calm = await site.scan(gate);
    assert.deepEqual([calm.code, calm.report.summary.failed, calm.report.fixed], [0, 0, []]);
    assert.deepEqual(
      calm.report.causes!.map((cause) => cause.status),
      ["known", "known"],
    );

    pages["/low"] = "<h1>Low</h1><b>undefined</b>";
    const { code, report, cells, stderr } = await site.scan([
      "--fail-on-new",
      ...gate.slice(2),
      "--markdown",
      "out.md",
    ]);
    assert.deepEqual([code, cells.b.status, cells.low.status], [1, "passed", "failed"]);
    assert.deepEqual(
      report.fixed!.map(({ id }) => id),
      [leak.id],
    );
    assert.match(stderr, /1 new cause, 1 known, 1 fixed/);
    assert.match(site.read("out.md"), /### ✕ New: `leaked-value`[^]*### Fixed \(1\)[^]*### Known \(1\)/);
  });

  await t.test("approvals on two branches merge, and a conflict or a saved copy is understood", async () => {
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], { cwd: site.dir });
    const commit = () => [git("add", "statecraft"), git("commit", "-qm", "known")];
    pages["/b"] += "<i>[object Object]</i>";
    const fresh = (await site.scan(["--route", "b", "--route", "low"])).report.causes!.filter(
      (cause) => cause.status === "new",
    );
    git("init", "-qb", "base");
    commit();
    for (const { id } of fresh) {
      git("checkout", "-qb", id, "base");
      await site.run(["approve", "--cause", id]);
      commit();
    }
    git("merge", "-qm", "both", fresh[0]!.id);
    const merged = site.read("statecraft/known.json");
    const count = (text) => Object.keys(JSON.parse(text).findings).filter((key) => !key.startsWith("~")).length;
    // Two overflows on each of two routes, two statuses, the old leak and the two new ones.
    assert.equal(count(merged), 9);
    site.write({ "statecraft/known.json": `\uFEFF${merged.replaceAll("\n", "\r\n")}` });
    assert.match((await site.run(["approve", "--findings"])).stderr, new RegExp(`since fixed:\\s+${leak.id}`));
    assert.equal(count(site.read("statecraft/known.json")), 8);
    site.write({ "statecraft/known.json": `<<<<<<< ours\n${merged}` });
    assertRefused(await site.run(["scan"]), "BASELINES_INVALID", /known\.json[^]*merge conflict/);
  });
});

test("visual changes are grouped by what changed, and approved one at a time", async (t) => {
  const page = (brand, body) =>
    `<header><b class="brand">${brand}</b> <a href="/">Orders</a></header><main>${body}</main>`;
  const tile = (color) => `<div class="tile" style="height: 40px; background: ${color}"></div>`;
  const lines = "<p>One line</p><p>Another line</p>";
  const pages = {};
  const publish = (brand, bodies) =>
    Object.entries(bodies).forEach(([id, body]) => (pages[`/${id}`] = page(brand, body)));
  const bodies = {
    same: lines,
    price: "<p>Price: 12</p>",
    red: tile("red"),
    blue: tile("blue"),
    pushed: lines + tile("red"),
  };
  publish("Acme", bodies);
  const viewports = { small: { width: 400, height: 300 }, wide: { width: 700, height: 300 } };
  const cases = Object.fromEntries(Object.keys(bodies).map((id) => [id, {}]));
  const site = casesProject(t, (await serve(t, pages)).url, cases, { viewports });
  await site.scan();
  await site.run(["approve"]);
  publish("Acme Trading", {
    ...bodies,
    price: "<p>Price: 15</p>",
    red: tile("green"),
    blue: tile("navy"),
    pushed: `<h2>Sale</h2>${bodies.pushed}`,
  });
  const causes = (await site.scan()).report.causes!;
  assert.deepEqual(
    causes.map(({ title, cells }) => `${cells.length} ${title}`),
    [
      '10 "Acme" became "Acme Trading", in the <b class="brand">.',
      '2 "Price: 12" became "Price: 15", in the <p>.',
      '2 The <div class="tile"> looks different, #008000 where it was #ff0000.',
      '2 The <div class="tile"> looks different, #000080 where it was #0000ff.',
      '2 "Sale" is new, in the <h2>.',
    ],
  );
  const [header, price] = causes as any[];
  assert.deepEqual([header.before, header.after, header.selector], ["Acme", "Acme Trading", "b.brand"]);
  const approve = async ({ id }) => (await site.run(["approve", "--cause", id])).stderr;
  assert.match(await approve(header), /2 changed, 0 unchanged, 8 with only the chosen changes/);
  // With no scan between them, the second keeps what the first accepted.
  assert.match(await approve(price), /Approved 2 pictures.*2 changed, 0 unchanged\./);
  const summary = (list) => list.map(({ id, title, cells }) => [id, title, cells.length]);
  assert.deepEqual(summary((await site.scan()).report.causes), summary(causes.slice(2)));

  // A baseline may lack its texts.
  for (const file of site.list(`statecraft/baselines/${process.platform}/pushed/success`))
    if (file.endsWith(".json")) fs.rmSync(site.path(`statecraft/baselines/${process.platform}/pushed/success/${file}`));
  const { report } = await site.scan(["--route", "price", "--route", "pushed", "--viewport", "small"]);
  assert.deepEqual(
    report.causes!.map(({ cells, before, after }) => [cells.length, before, /Sale/.exec(after!)?.[0]]),
    [[1, undefined, "Sale"]],
  );
});
