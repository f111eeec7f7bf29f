// Configs and scenarios import this file, so it loads the pipeline only when a scan starts.
import type { ScanOptions, ScanResult } from "./pipeline/input/options.js";

export type { StatecraftLogin } from "./config/schema/auth.js";
export { defineConfig, type StatecraftConfig } from "./config/schema/config.js";
export { StatecraftError, type ErrorCode } from "./shared/errors.js";
export { parseReport } from "./report/parse-report.js";
export type { Coverage, Diagnostics, Execution, Failure, FailureCode, Finding, Report } from "./report/schema.js";
export type { AssertionScenarioContext, ScenarioContext, StatecraftScenario } from "./config/schema/scenario.js";
export type { ScanFilters } from "./report/filters.js";
export type { ScanOptions, ScanProgress, ScanResult } from "./pipeline/input/options.js";
export { openReport } from "./output/open-report.js";

/** Captures the matrix and publishes the reports. Failed cells are in the result; run-level errors reject. */
export async function scan(options: ScanOptions = {}): Promise<ScanResult> {
  const { runScan } = await import("./pipeline/run.js");
  const { report, jsonPath, htmlPath } = await runScan(options);
  return { report, jsonPath, htmlPath };
}
