// What a release stored opens, whole, in every later one. The samples are never rewritten.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { readManifest } from "../../src/baselines/manifest.js";
import { readLastScan } from "../../src/output/stored-scan.js";
import { cellName } from "../../src/report/cell-id.js";
import { parseTexts } from "../../src/report/picture-texts.js";
import { serve } from "../support/app.js";
import { project, ROOT } from "../support/project.js";
import { storedByVersion1 } from "../support/scans.js";
import { pagesWith } from "./samples/known-1/pages.mjs";
import { PAGE } from "./samples/recording-1/page.mjs";

/** The samples were drawn there. */
const ON_LINUX = { skip: process.platform !== "linux" };
const REPORT = ".statecraft/report/statecraft.json";
const bar = (color) => `<body style="margin:0"><div style="height:12px;background:${color}"></div>`;
const PAGES = {
  "/steady": bar("#06c"),
  "/changed": bar("#c00"),
  "/broken": `${bar("#06c")}<script>throw new Error("Boom")</script>`,
};
const outcomes = ({ executions }) =>
  executions.map((cell) => [cellName(cell), cell.visual.status, cell.failures.map(({ code }) => code), cell.findings]);

/** Each path to a value, with `*` for a place in a list. */
function fieldsOf(value, path = ""): string[] {
  if (typeof value !== "object" || value === null) return [path];
  return Object.entries(value).flatMap(([key, inner]) =>
    fieldsOf(inner, `${path}.${Array.isArray(value) ? "*" : key}`),
  );
}

test("a report, its records and a manifest of version 1 are read with nothing lost", (t) => {
  const site = storedByVersion1(t);
  const { report, records } = readLastScan(site.dir);
  assert.deepEqual(report, JSON.parse(site.read(REPORT)));
  assert.deepEqual(records, JSON.parse(site.read(".statecraft/report/records.json")));
  assert.deepEqual(
    Object.fromEntries(readManifest(site.path("statecraft/baselines"))),
    JSON.parse(site.read("statecraft/baselines/manifest.json")).pictures,
  );
});

test("shards of version 1 merge into the scan that they were part of", async (t) => {
  const site = storedByVersion1(t);
  const whole = site.report();
  fs.rmSync(site.path(".statecraft"), { recursive: true });
  assert.equal((await site.run(["merge", "shard-2", "shard-1"])).code, 1);
  assert.deepEqual([outcomes(site.report()), site.report().skipped], [outcomes(whole), whole.skipped]);
  for (const cell of site.report().executions) assert.equal(site.picture(cell).width, 32);
});

test("a scan of version 1 can be approved", async (t) => {
  const site = storedByVersion1(t);
  assert.match((await site.run(["approve"])).stderr, /Approved 3 pictures .* 0 new, 1 changed, 2 unchanged/);
  const picture = "changed/success/tiny-light.png";
  assert.equal(site.read(`statecraft/baselines/linux/${picture}`), site.read(`.statecraft/artifacts/${picture}`));
});

test("baselines of version 1 still decide a scan, whose report has every field that it had", ON_LINUX, async (t) => {
  const site = storedByVersion1(t);
  const stored = JSON.parse(site.read(REPORT));
  const args = ["--base-url", (await serve(t, PAGES)).url];
  assert.deepEqual(outcomes((await site.scan([...args, "--failed"])).report), outcomes(stored));
  assert.deepEqual(outcomes((await site.scan(args)).report), outcomes(stored));
  const fields = fieldsOf(JSON.parse(site.read(REPORT)));
  assert.deepEqual(
    fieldsOf(stored).filter((field) => !fields.includes(field)),
    [],
  );
});

test(
  "known findings, texts and masked baselines of version 1 decide a gate, before and after approve rewrites them",
  ON_LINUX,
  async (t) => {
    const site = project(t);
    fs.cpSync(path.join(ROOT, "test/promises/samples/known-1"), site.dir, { recursive: true });
    site.move("scan", ".statecraft");
    const texts = (folder) =>
      parseTexts(fs.readFileSync(site.path(`statecraft/${folder}/faint/success/tiny-light.texts.json`)));
    const oldTexts = texts("baselines");
    assert.equal(oldTexts![0]![0], "Total");
    assert.equal(Object.keys(readLastScan(site.dir).records.known!).length, 2);

    const pages = pagesWith();
    const args = ["--base-url", (await serve(t, pages)).url, "--fail-on-new"];
    const statuses = async () =>
      (await site.scan(args)).report
        .causes!.map(({ status, symptoms }) => `${status} ${symptoms[0]!.label}`)
        .toSorted();
    const allKnown = ["known invisible-text", "known page-overflow"];
    Object.assign(pages, pagesWith("sum", 900));
    assert.deepEqual(await statuses(), ["known invisible-text", "new page-overflow"]);
    Object.assign(pages, pagesWith());
    assert.deepEqual(await statuses(), allKnown);

    await site.run(["approve"]);
    assert.deepEqual(site.list("statecraft/baselines"), ["linux", "manifest.json"]);
    assert.deepEqual(texts("baselines/linux"), oldTexts);
    assert.equal(JSON.parse(site.read("statecraft/known.json")).version, 2);
    Object.assign(pages, pagesWith("amount"));
    assert.deepEqual(await statuses(), allKnown);
  },
);

test("a recording of version 1 is replayed whole, at another address", async (t) => {
  const app = await serve(t, { "/": PAGE });
  const states = [
    { id: "success", ready: 'body:has-text("Ada 2026"):has-text("Order 16"):has-text("Open on Sunday")' },
  ];
  const site = project(t).configure({ baseURL: app.url, routes: [{ id: "home", path: "/", states }] });
  fs.cpSync(path.join(ROOT, "test/promises/samples/recording-1/statecraft"), site.path("statecraft"), {
    recursive: true,
  });
  assert.deepEqual((await site.scan(["--replay"])).cells.home.failures, []);
});
