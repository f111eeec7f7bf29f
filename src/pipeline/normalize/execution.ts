import * as v from "valibot";
import { observationsOf, type CapturedCell } from "../../protocol/cell.js";
import { artifactPath } from "../../report/artifacts.js";
import type { CellRecord } from "../../report/records.js";
import { capText, redactText, redactURL } from "../../report/redact.js";
import { executionSchema, type Execution } from "../../report/schema.js";
import { withFindings } from "./findings.js";

function toExecution({ cell, result }: CapturedCell): Execution {
  const { diagnostics } = result;
  const warnings = (result.warnings ?? []).map(redactText);
  const execution: Execution = {
    routeId: cell.routeId,
    routePath: redactURL(cell.routePath),
    stateId: cell.stateId,
    viewportId: cell.viewportId,
    viewport: cell.viewport,
    theme: cell.theme,
    url: capText(redactURL(result.url)),
    scenarioSource: cell.scenario?.source ?? null,
    status: result.failures.length === 0 ? "passed" : "failed",
    durationMs: result.durationMs,
    screenshotPath: result.hasScreenshot ? artifactPath(cell) : null,
    failures: result.failures.map(({ code, message }) => ({ code, message: redactText(message) })),
    findings: [],
    ...(result.visual && { visual: result.visual }),
    ...(result.hasTrace && { tracePath: artifactPath(cell, "trace") }),
    ...(result.flaky && { flaky: true }),
    ...(warnings.length > 0 && { warnings }),
    diagnostics: {
      ...diagnostics,
      consoleErrors: diagnostics.consoleErrors.map(redactText),
      pageErrors: diagnostics.pageErrors.map(redactText),
      failedRequests: diagnostics.failedRequests.map((request) => ({
        ...request,
        url: capText(redactURL(request.url)),
      })),
    },
  };
  return v.parse(executionSchema, withFindings(execution, observationsOf(result), cell.checks));
}

/** Turns a worker's raw result into the stored record: redacted, capped and validated. */
export function toRecord(captured: CapturedCell): CellRecord {
  const { cell, result } = captured;
  return {
    execution: toExecution(captured),
    traits: {
      isDark: cell.isDark,
      fingerprint: result.fingerprint,
      changedNothing: cell.realLooks.includes(result.fingerprint?.content ?? ""),
      levels: { "same-as-sibling": cell.checks["same-as-sibling"], "theme-ignored": cell.checks["theme-ignored"] },
      environment: result.environment,
      baselineMadeOn: cell.baseline?.madeOn,
    },
  };
}
