import * as v from "valibot";
import { CHECKS_ACROSS_CELLS } from "../../../workers/checks/registry.js";
import { describeStep } from "../../config/schema/steps.js";
import type { CapturedCell } from "../../protocol/jobs.js";
import { artifactPath } from "../../report/artifacts.js";
import type { CellRecord } from "../../report/records.js";
import { capText, redactText, redactURL } from "../../report/redact.js";
import { executionSchema, type Execution } from "../../report/schema.js";
import { withFindings } from "./findings.js";

function toExecution({ cell, result, isFlaky }: CapturedCell): Execution {
  const { diagnostics, output } = result;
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
    ...(cell.steps.length > 0 && { steps: cell.steps.map(describeStep).map(redactText) }),
    status: result.failures.length === 0 ? "passed" : "failed",
    durationMs: result.durationMs,
    screenshotPath: output?.hasScreenshot ? artifactPath(cell) : null,
    failures: result.failures.map(({ code, message }) => ({ code, message: redactText(message) })),
    findings: [],
    ...(output?.visual && { visual: output.visual }),
    ...(output?.hasTrace && { tracePath: artifactPath(cell, "trace") }),
    ...(isFlaky && { flaky: true }),
    ...(warnings.length > 0 && { warnings }),
    diagnostics: {
      ...diagnostics,
      consoleErrors: diagnostics.consoleErrors.map(redactText),
      pageErrors: diagnostics.pageErrors.map(redactText),
      ...(diagnostics.dialogs && { dialogs: diagnostics.dialogs.map(redactText) }),
      failedRequests: diagnostics.failedRequests.map((request) => ({
        ...request,
        url: capText(redactURL(request.url)),
      })),
    },
  };
  return v.parse(executionSchema, withFindings(execution, output?.observations ?? [], cell.checks));
}

/** Turns a worker's raw result into the stored record: redacted, capped and validated. */
export function toRecord(captured: CapturedCell): CellRecord {
  const { cell, result } = captured;
  const { fingerprint, environment } = result.output ?? {};
  return {
    execution: toExecution(captured),
    traits: {
      digest: cell.digest,
      isDark: cell.isDark,
      fingerprint,
      changedNothing:
        fingerprint?.content !== undefined && fingerprint.content === cell.realScreens[cell.viewportId]?.look,
      levels: Object.fromEntries(CHECKS_ACROSS_CELLS.map(({ id }) => [id, cell.checks[id]])),
      environment,
      baselineMadeOn: cell.baseline?.madeOn,
    },
  };
}
