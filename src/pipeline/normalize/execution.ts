import * as v from "valibot";
import { CHECKS_ACROSS_CELLS } from "../../../workers/checks/registry.js";
import { describeAnswer, isFailure } from "../../config/schema/mocks.js";
import { describeStep } from "../../config/schema/steps.js";
import { baselineOn, levelOf, type SeenChange } from "../../protocol/cell.js";
import type { CapturedCell } from "../../protocol/jobs.js";
import { artifactPath } from "../../report/artifacts.js";
import { findingKey, idOf, inStory } from "../../report/causes/identity.js";
import type { CellRecord } from "../../report/records.js";
import { capText, redactText, redactURL } from "../../report/redact.js";
import { executionSchema, type Change, type Execution } from "../../report/schema.js";
import { toFinding, toMarks, toOrigin, withFindings } from "./findings.js";
import { withoutTypedText } from "./typed-text.js";

const MAX_MOCKS = 10;

function toChange({ box, baselineBox, before, after, ...origin }: SeenChange): Change {
  return {
    box,
    ...(baselineBox && { baselineBox }),
    ...toOrigin(origin),
    ...(before !== undefined && { before }),
    ...(after !== undefined && { after }),
  };
}

function toExecution({ cell, result, isFlaky }: CapturedCell): Execution {
  const { diagnostics, output, load } = result;
  const warnings = (result.warnings ?? []).map(redactText);
  return {
    routeId: cell.routeId,
    routePath: redactURL(cell.routePath),
    stateId: cell.stateId,
    viewportId: cell.viewportId,
    viewport: result.pinnedViewport ?? cell.viewport,
    theme: cell.theme,
    ...(cell.mode && { mode: cell.mode }),
    url: capText(redactURL(result.url)),
    scenarioSource: cell.scenario?.source ?? null,
    ...(cell.story && { storyFile: cell.story.file }),
    ...(cell.steps.length > 0 && { steps: cell.steps.map(describeStep).map(redactText) }),
    status: result.failures.length === 0 ? "passed" : "failed",
    durationMs: result.durationMs,
    screenshotPath: output?.hasScreenshot ? artifactPath(cell) : null,
    failures: result.failures.map(({ code, message }) => ({
      code,
      message: redactText(message),
      ...(code === "PAGE_ERROR" && toOrigin({ source: output?.errorSource })),
    })),
    findings: [],
    ...(output?.visual && {
      visual: { ...output.visual, ...(output.changes && { changes: output.changes.map(toChange) }) },
    }),
    ...(output?.hasTrace && { tracePath: artifactPath(cell, "trace") }),
    ...(isFlaky && { flaky: true }),
    ...(load && { load: load.reason ? { ...load, reason: redactText(load.reason) } : load }),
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
}

/** Turns a worker's raw result into the stored record: redacted, capped and validated. */
export function toRecord(raw: CapturedCell): CellRecord {
  const captured = withoutTypedText(raw);
  const { cell, result } = captured;
  const { fingerprint, environment, observations = [], changes, texts, pictureHeight } = result.output ?? {};
  const found = observations.flatMap((observation) => {
    const source = observation.source ?? (cell.story && { file: cell.story.file });
    const finding = toFinding({ ...observation, source }, cell.checks);
    return finding ? { finding, ...observation, marks: toMarks(observation) } : [];
  });
  const findings = found.map(({ finding }) => finding);
  const mocks = cell.mocks.filter(({ proof }) => proof !== "none").slice(0, MAX_MOCKS);
  const baseline = baselineOn(cell, environment);
  const otherPlatforms = (cell.baselines ?? []).flatMap(({ platform }) => platform ?? []);
  const isElsewhere = result.output?.visual?.status === "new" && otherPlatforms.length > 0;
  return {
    execution: v.parse(executionSchema, withFindings(toExecution(captured), findings)),
    traits: {
      digest: cell.digest,
      isDark: cell.isDark,
      fingerprint,
      changedNothing:
        fingerprint?.content !== undefined && fingerprint.content === cell.realScreens[cell.viewportId]?.look,
      levels: Object.fromEntries(
        CHECKS_ACROSS_CELLS.map(({ id }) => [id, levelOf({ check: id, message: "" }, cell.checks)]),
      ),
      environment,
      baselineMadeOn: baseline?.madeOn,
      otherPlatforms: isElsewhere ? otherPlatforms : undefined,
      findings: found.map(({ finding, kind, excerpt, gravity, marks, column }) => ({
        key: idOf(findingKey(finding, cell.routeId, kind && cell.story ? inStory(kind, cell.routeId) : kind)),
        level: finding.level,
        gravity,
        marks,
        column: column && { ...column, selector: redactText(column.selector) },
        excerpt: excerpt && redactText(excerpt),
      })),
      changes: changes?.map(({ key, look, title, excerpt, places }) => ({
        key: idOf(key),
        look: idOf(look),
        title: redactText(title),
        excerpt: excerpt && redactText(excerpt),
        places,
      })),
      digests: result.output?.digests,
      baselineTexts: result.output?.baselineTexts,
      mocks: [...new Set(mocks.map((mock) => redactText(describeAnswer(mock))))],
      failsRequest: mocks.some(isFailure) || undefined,
      pictureHeight,
      texts,
      overlays: result.output?.overlays?.map(redactText),
      checked:
        texts === undefined
          ? undefined
          : {
              off: Object.entries(cell.checks).flatMap(([check, level]) => (level === "off" ? check : [])),
              isSwept: cell.sweepsBetween !== undefined,
            },
    },
  };
}
