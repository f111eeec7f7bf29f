// Finished scans for tests of what reads one, made with no browser.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { withCauses } from "../../src/pipeline/explain/explain.js";
import { artifactPath } from "../../src/report/artifacts.js";
import { totalsOf } from "../../src/report/coverage.js";
import { parseReport } from "../../src/report/parse-report.js";
import { emptyDiagnostics } from "../../src/report/schema.js";
import { project, ROOT } from "./project.js";

/** `name` is as the terminal shows it: "orders/error mobile dark". */
export function execution(name, more: any = {}) {
  const [routeId, stateId = "success", viewportId = "small", theme = "light"] = name.split(/[/ ]/);
  const id = { routeId, stateId, viewportId, theme };
  return {
    ...id,
    routePath: "/",
    viewport: { width: 400, height: 300 },
    url: "http://127.0.0.1:1/",
    scenarioSource: null,
    status: more.failures ? "failed" : "passed",
    durationMs: 1,
    screenshotPath: artifactPath(id),
    failures: [],
    findings: [],
    diagnostics: emptyDiagnostics(),
    ...more,
  };
}

export function finishedScan(
  executions,
  { configured = executions.length, args = [], cells = {}, known, ...more }: any = {},
) {
  const report = parseReport({
    schemaVersion: 1,
    generatedAt: "2026-01-15T09:00:00.000Z",
    project: { baseURL: "http://127.0.0.1:1" },
    summary: { ...totalsOf(executions), configured, wallMs: 1 },
    executions,
    ...more,
  });
  return withCauses({ report, records: { version: 1, args, isDiscovered: false, warnings: [], cells, known } }) as any;
}

/** A project that holds what the first release stored: a config, baselines, a scan and the two shards of one. */
export function storedByVersion1(t) {
  const site = project(t);
  fs.cpSync(path.join(ROOT, "test/promises/samples/version-1"), site.dir, { recursive: true });
  fs.renameSync(site.path("scan"), site.path(".statecraft"));
  return site;
}

/** As `assertRefused`, for a call in this process. */
export async function assertThrown(work, code, message) {
  await assert.rejects(async () => work(), { name: "StatecraftError", code, message });
}
