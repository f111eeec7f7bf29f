// Configs and scenarios import this file, so it loads the pipeline only when a scan starts.
import type { ScanOptions, ScanResult } from "./pipeline/options.js";

export type { StatecraftLogin } from "./contracts/auth.js";
export { defineConfig, type StatecraftConfig } from "./contracts/config.js";
export { StatecraftError, type ErrorCode } from "./contracts/errors.js";
export { parseReport } from "./contracts/parse-report.js";
export type { Coverage, Diagnostics, Execution, Failure, FailureCode, Finding, Report } from "./contracts/report.js";
export type { AssertionScenarioContext, ScenarioContext, StatecraftScenario } from "./contracts/scenario.js";
export type { ScanFilters } from "./contracts/filters.js";
export type { ScanOptions, ScanProgress, ScanResult } from "./pipeline/options.js";
export { openReport } from "./project/open-report.js";

/** Captures the matrix and publishes the reports. Failed cells are in the result; run-level errors reject. */
export async function scan(options: ScanOptions = {}): Promise<ScanResult> {
  const { runScan } = await import("./pipeline/run.js");
  const { report, jsonPath, htmlPath } = await runScan(options);
  return { report, jsonPath, htmlPath };
}
