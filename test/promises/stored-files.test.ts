// What a release stored opens, whole, in every later one. The samples are never rewritten.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { readManifest } from "../../src/baselines/manifest.js";
import { readLastScan } from "../../src/output/stored-scan.js";
import { cellName } from "../../src/report/cell-id.js";
import { serve } from "../support/app.js";
import { storedByVersion1 } from "../support/scans.js";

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
  assert.equal(site.read(`statecraft/baselines/${picture}`), site.read(`.statecraft/artifacts/${picture}`));
});

test("baselines of version 1 still decide a scan, whose report has every field that it had", async (t) => {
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
