// Configs and scenarios import this file, so it loads the pipeline only when a scan starts.
import type { ScanOptions, ScanResult } from "./pipeline/input/options.js";

export {
  defineConfig,
  type StatecraftConfig,
  type StatecraftRoute,
  type StatecraftState,
  type StatecraftStorybookConfig,
} from "./config/types/config.js";
export type { StatecraftMock } from "./config/types/mock.js";
export type { StatecraftMode } from "./config/types/mode.js";
export type {
  AssertionScenarioContext,
  ScenarioContext,
  StatecraftLogin,
  StatecraftScenario,
} from "./config/types/scenario.js";
export type { StatecraftStep } from "./config/types/step.js";
export { openReport } from "./output/open-report.js";
export type { ScanOptions, ScanProgress, ScanResult } from "./pipeline/input/options.js";
export type { ScanFilters } from "./report/filters.js";
export { parseReport } from "./report/parse-report.js";
export type {
  Cause,
  Coverage,
  Diagnostics,
  Execution,
  Failure,
  FailureCode,
  Finding,
  Report,
} from "./report/schema.js";
export { StatecraftError, type ErrorCode } from "./shared/errors.js";

/** Captures the matrix and publishes the reports. Failed cells are in the result; run-level errors reject. */
export async function scan(options: ScanOptions = {}): Promise<ScanResult> {
  const { runScan } = await import("./pipeline/run.js");
  const { report, jsonPath, htmlPath } = await runScan(options);
  return { report, jsonPath, htmlPath };
}
