// Scans the example with the built CLI, and succeeds only for exactly its four known failures.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { parseReport } from "../src/index.js";
import { cellName } from "../src/report/cell-id.js";
import { EXAMPLE_FOLDER, startExample } from "./example-server.js";

const app = await startExample();
const scan = spawn(process.execPath, ["../dist/src/bin.js", "scan", "--base-url", app.url], {
  cwd: EXAMPLE_FOLDER,
  stdio: "inherit",
});
await once(scan, "exit");
await app.stop();
assert.equal(scan.exitCode, 1, "The scan should finish with failed cells.");

const output = path.join(EXAMPLE_FOLDER, ".statecraft");
const report = parseReport(readFileSync(path.join(output, "report/statecraft.json"), "utf8"));
assert.deepEqual(
  report.executions.flatMap((cell) => cell.failures.map(({ code }) => `${cellName(cell)} ${code}`)),
  [
    "orders/error mobile dark ASSERTION_FAILED",
    "orders/error desktop dark ASSERTION_FAILED",
    "customers/long-content mobile light ASSERTION_FAILED",
    "customers/long-content mobile dark ASSERTION_FAILED",
  ],
);
assert.equal(report.causes?.length, 2);
assert.deepEqual(report.summary.coverage, {
  execution: { covered: 56, total: 60, percentage: 93.33 },
  state: { covered: 15, total: 15, percentage: 100 },
  responsive: { covered: 14, total: 15, percentage: 93.33 },
  theme: { covered: 14, total: 15, percentage: 93.33 },
});

const files = readdirSync(path.join(output, "artifacts"), { recursive: true, encoding: "utf8" });
assert.equal(files.filter((file) => /-(light|dark)\.png$/.test(file)).length, 60);
const htmlPath = path.join(output, "report/index.html");
const html = readFileSync(htmlPath, "utf8");
for (const { screenshotPath } of report.executions) {
  assert.ok(screenshotPath);
  assert.equal(readFileSync(path.join(EXAMPLE_FOLDER, screenshotPath)).toString("latin1", 1, 4), "PNG");
  assert.ok(html.includes(screenshotPath.replace(".statecraft", "..")), `The HTML lacks ${screenshotPath}.`);
}

console.log(`\nAs intended: 56 cells pass, and the example's two deliberate defects fail 4.\nReport: ${htmlPath}`);
