import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { serve } from "../support/app.js";
import { casesProject, ROOT, start } from "../support/project.js";

const ENTRY = pathToFileURL(`${ROOT}/dist/src/index.js`).href;
const library = await import(ENTRY);

test("the public surface is small", () => {
  assert.deepEqual(Object.keys(library), ["StatecraftError", "defineConfig", "openReport", "parseReport", "scan"]);
});

test("scan prints nothing, leaves the exit code alone, and lets the process end", async (t) => {
  const app = await serve(t);
  const site = casesProject(t, app.url, { bad: { hooks: "assert() { throw 1; }" } }).write({
    "main.mjs": `import { scan } from ${JSON.stringify(ENTRY)};
      const { report, jsonPath, htmlPath } = await scan();
      const error = await scan({ filters: { themes: ["x"] } }).catch((error) => error);
      console.log(JSON.stringify([report.summary.failed, jsonPath, htmlPath, error.code]));`,
  });
  const { code, stdout, stderr } = await start(process.execPath, ["main.mjs"], { cwd: site.dir }).done;
  assert.deepEqual([code, stderr], [0, ""]);
  assert.deepEqual(JSON.parse(stdout), [
    1,
    site.path(".statecraft/report/statecraft.json"),
    site.path(".statecraft/report/index.html"),
    "UNKNOWN_FILTER",
  ]);

  const report = JSON.parse(site.read(".statecraft/report/statecraft.json"));
  report.executions[0].failures[0].code = "FROM_A_LATER_RELEASE";
  assert.equal(library.parseReport(`\uFEFF${JSON.stringify({ ...report, extra: 1 })}`).summary.failed, 1);
  for (const broken of [
    "{",
    { ...report, schemaVersion: 2 },
    { ...report, summary: { ...report.summary, passed: 1 } },
  ]) {
    assert.throws(() => library.parseReport(broken), { code: "REPORT_INVALID" });
  }
});

test("with the consumer stalled, only a bounded number of cells start", async (t) => {
  const app = await serve(t);
  const site = casesProject(t, app.url, Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`page-${n}`, {}])));
  const stopper = new AbortController();
  const onExecution = async () => {
    await sleep(3000);
    stopper.abort();
  };
  await assert.rejects(library.scan({ cwd: site.dir, workers: 1, signal: stopper.signal, onExecution }), {
    code: "ABORTED",
  });
  assert.deepEqual(app.requests.filter((url) => url.startsWith("/page")).slice(2), []);
  assert.deepEqual(site.list(".statecraft"), [".gitignore"]);
});
