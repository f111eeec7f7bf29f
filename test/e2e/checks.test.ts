import assert from "node:assert/strict";
import { test } from "node:test";
import { SAMPLES } from "../checks/samples.js";
import { serve } from "../support/app.js";
import { casesProject } from "../support/project.js";

test("a scan reports a defect of each default check, and still exits 0", async (t) => {
  // The checks that need to know what the cell asked for have their scan in sweep.test.ts.
  const samples = SAMPLES.filter(({ isOnByDefault, settings }) => isOnByDefault && Object.keys(settings).length === 0);
  const app = await serve(t, Object.fromEntries(samples.map(({ id, fires }) => [`/${id}`, fires.at(-1)])));
  const cases = Object.fromEntries(samples.map(({ id, fullPage }) => [id, { ready: "html", fullPage }]));
  const { report, code } = await casesProject(t, app.url, cases).scan();
  assert.deepEqual(
    report.executions.map((cell) => cell.findings.map((finding) => finding.check).join()),
    samples.map(({ id }) => id),
  );
  assert.equal(code, 0);
});
