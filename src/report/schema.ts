import * as v from "valibot";
import { LIMITS } from "../shared/limits.js";

export const FAILURE_CODES = [
  "SCENARIO_INVALID",
  "HOOK_FAILED",
  "NAVIGATION_FAILED",
  "READINESS_FAILED",
  "STEP_FAILED",
  "STORY_FAILED",
  "MOCK_UNUSED",
  "NOT_RECORDED",
  "SCREENSHOT_FAILED",
  "ASSERTION_FAILED",
  "CHECK_FAILED",
  "VISUAL_CHANGE",
  "NOT_COMPARED",
  "OTHER_SIDE_FAILED",
  "PAGE_ERROR",
  "CONSOLE_ERROR",
  "FAILED_REQUEST",
  "TIMEOUT",
  "BROWSER_CRASHED",
  "INTERNAL_ERROR",
] as const;

export type FailureCode = (typeof FAILURE_CODES)[number];

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const id = v.pipe(v.string(), v.regex(/^[a-z0-9]+(-[a-z0-9]+)*$/));
const artifactPath = v.pipe(v.string(), v.regex(/^\.statecraft\/artifacts(\/[a-z0-9][a-z0-9.-]*)+\.(png|zip)$/));
const timestamp = v.pipe(v.string(), v.isoTimestamp());

export const boxSchema = v.object({ x: v.number(), y: v.number(), width: v.number(), height: v.number() });

/** The file is relative to the working directory. The line is absent where it is not certain. */
const sourceSchema = v.object({ file: v.string(), line: v.optional(count) });

/** Where an element comes from. */
const originSchema = v.object({
  selector: v.optional(v.string()),
  source: v.optional(sourceSchema),
  /** The CSS rule behind an overflow or a colour. */
  rule: v.optional(v.object({ selector: v.string(), file: v.optional(v.string()), line: v.optional(count) })),
  /** What to search the code for, where `source` has no line. */
  clues: v.optional(
    v.object({
      component: v.optional(v.string()),
      testId: v.optional(v.string()),
      classes: v.optional(v.array(v.string())),
      text: v.optional(v.string()),
    }),
  ),
});

// Later releases add codes, so a reader takes any.
const failureSchema = v.object({
  code: v.pipe(v.string(), v.regex(/^[A-Z][A-Z0-9_]*$/)),
  message: v.string(),
  /** Of an uncaught error. */
  source: v.optional(sourceSchema),
});

const findingSchema = v.object({
  check: id,
  level: v.picklist(["warn", "fail"]),
  message: v.string(),
  ...originSchema.entries,
  /** In CSS pixels from the picture's top left corner. It may lie outside the picture. */
  box: v.optional(boxSchema),
  /** Where it does lie outside: the viewport scrolled to it, and its place in that picture. */
  closeUp: v.optional(v.object({ path: artifactPath, box: boxSchema })),
  /** Only for what a sweep found. It shows at these widths, in CSS pixels, and at no viewport. */
  widths: v.optional(v.object({ from: count, to: count })),
  /** Then the picture that `box` is in. */
  picture: v.optional(v.object({ path: artifactPath, width: count })),
});

const diagnosticsSchema = v.object({
  navigationStatus: v.nullable(count),
  consoleErrors: v.array(v.string()),
  pageErrors: v.array(v.string()),
  failedRequests: v.array(v.object({ url: v.string(), method: v.string(), errorText: v.string() })),
  /** The texts of `alert()`, `confirm()` and `prompt()`, which no picture shows. Absent when there were none. */
  dialogs: v.optional(v.array(v.string())),
  /** How many entries each list lost to its cap. Absent when none did. */
  dropped: v.optional(v.object({ consoleErrors: count, pageErrors: count, failedRequests: count })),
});

const wordingEntries = { before: v.optional(v.string()), after: v.optional(v.string()) };

const changeSchema = v.object({
  box: boxSchema,
  /** The same place in the baseline, where it may have lain elsewhere. */
  baselineBox: v.optional(boxSchema),
  ...originSchema.entries,
  ...wordingEntries,
});

const visualSchema = v.object({
  status: v.picklist(["match", "changed", "new"]),
  changedPixels: count,
  diffPath: v.nullable(artifactPath),
  /** A copy of the baseline, wherever there is a diff. */
  baselinePath: v.optional(artifactPath),
  /** What changed, place by place. What only moved as a result is left out. */
  changes: v.optional(v.array(changeSchema)),
});

export const executionSchema = v.object({
  routeId: id,
  routePath: v.string(),
  stateId: id,
  viewportId: id,
  viewport: v.object({ width: count, height: count }),
  theme: id,
  /** Absent on a plain cell. */
  mode: v.optional(id),
  url: v.string(),
  scenarioSource: v.nullable(v.string()),
  /** For a story: its file, relative to the folder in which Storybook ran. */
  storyFile: v.optional(v.string()),
  /** Such as "click text=Save", without what they type. Absent when there are none. */
  steps: v.optional(v.array(v.string())),
  status: v.picklist(["passed", "failed"]),
  durationMs: count,
  screenshotPath: v.nullable(artifactPath),
  failures: v.array(failureSchema),
  findings: v.optional(v.array(findingSchema), () => []),
  diagnostics: diagnosticsSchema,
  /** Present where there are baselines, or another deployment, and the cell has a screenshot. */
  visual: v.optional(visualSchema),
  tracePath: v.optional(artifactPath),
  /** Present only on a cell that was carried over from an earlier scan. */
  capturedAt: v.optional(timestamp),
  /** It passed only on a retry. Absent otherwise. */
  flaky: v.optional(v.boolean()),
  /** Present with `isolation: "state"`: whether it was pictured on another cell's load, and if not, why. */
  load: v.optional(v.object({ shared: v.boolean(), reason: v.optional(v.string()) })),
  /** What limits the picture without failing the cell. Absent when there is nothing. */
  warnings: v.optional(v.array(v.string())),
});

/** One bug, with all its symptoms and cells. */
const causeSchema = v.object({
  id,
  /** A note limits a picture, and is no defect. */
  level: v.picklist(["fail", "warn", "note"]),
  /** Absent on a note. */
  status: v.optional(v.picklist(["new", "known"])),
  title: v.string(),
  /** A label is a failure's code or a check's id. The first symptom is the root. */
  symptoms: v.array(v.object({ label: v.string(), message: v.string() })),
  /** Such as "orders/error mobile dark". The crop and all that follows are of the first. */
  cells: v.array(v.string()),
  /** The routes of those cells, where there are several. */
  routes: v.optional(v.array(v.string())),
  /** The modes that have it, where the plain cells beside them do not. */
  onlyIn: v.optional(v.array(v.string())),
  /** Nobody would notice it, as with a few pixels that hide nothing. */
  folded: v.optional(v.literal(true)),
  cropPath: v.nullable(artifactPath),
  ...originSchema.entries,
  ...wordingEntries,
  excerpt: v.optional(v.string()),
  /** What the state forces, such as "GET /api/orders answers 500". */
  mocks: v.array(v.string()),
  steps: v.array(v.string()),
  scenarioSource: v.optional(v.string()),
  storyFile: v.optional(v.string()),
  rerun: v.string(),
});

const metricSchema = v.object({
  covered: count,
  total: count,
  percentage: v.pipe(v.number(), v.minValue(0), v.maxValue(100)),
});

/** Present only where the scan probed pages or discovered them. */
const decisionsSchema = v.object({
  /** Derived states that do not apply, which are in neither the matrix nor coverage. With `cell`, one that its browser could not run. */
  skipped: v.optional(
    v.array(
      v.object({ routeId: id, stateId: id, mode: v.optional(id), cell: v.optional(v.string()), reason: v.string() }),
    ),
  ),
  requests: v.optional(
    v.array(
      v.object({
        routeId: id,
        method: v.string(),
        url: v.string(),
        operation: v.optional(v.string()),
        treatedAs: v.picklist(["data", "real"]),
        reason: v.string(),
      }),
    ),
  ),
  leftOut: v.optional(v.array(v.object({ path: v.string(), reason: v.string() }))),
  /** Controls that exploring did not press, or could make nothing of. */
  unexplored: v.optional(v.array(v.object({ routeId: id, name: v.string(), reason: v.string() }))),
});

export type Decisions = v.InferOutput<typeof decisionsSchema>;

export const reportSchema = v.object({
  schemaVersion: v.literal(1),
  generatedAt: timestamp,
  /** `against` is the deployment whose pictures were the baselines. */
  project: v.object({ baseURL: v.string(), against: v.optional(v.string()) }),
  /** Present only on one part of a sharded scan. */
  shard: v.optional(v.object({ index: count, total: v.pipe(count, v.maxValue(LIMITS.shards)) })),
  summary: v.object({
    routes: count,
    states: count,
    configured: count,
    executions: count,
    passed: count,
    failed: count,
    durationMs: count,
    wallMs: count,
    coverage: v.object({ execution: metricSchema, state: metricSchema, responsive: metricSchema, theme: metricSchema }),
  }),
  /** Problems that failed no cell. Absent when there are none. */
  warnings: v.optional(v.array(v.string())),
  ...decisionsSchema.entries,
  /** Worst first. A stored report may have none. */
  causes: v.optional(v.array(causeSchema)),
  /** Known causes that this scan looked for and did not find. Present where the project has any known ones. */
  fixed: v.optional(v.array(v.object({ id, title: v.string() }))),
  executions: v.array(executionSchema),
});

export type Report = v.InferOutput<typeof reportSchema>;
export type Execution = v.InferOutput<typeof executionSchema>;
export type Failure = v.InferOutput<typeof failureSchema>;
export type Finding = v.InferOutput<typeof findingSchema>;
export type Cause = v.InferOutput<typeof causeSchema>;
export type Change = v.InferOutput<typeof changeSchema>;
export type ElementOrigin = v.InferOutput<typeof originSchema>;
export type Source = v.InferOutput<typeof sourceSchema>;
export type Diagnostics = v.InferOutput<typeof diagnosticsSchema>;
export type Coverage = Report["summary"]["coverage"];
export type CoverageMetric = v.InferOutput<typeof metricSchema>;

export function emptyDiagnostics(): Diagnostics {
  return { navigationStatus: null, consoleErrors: [], pageErrors: [], failedRequests: [] };
}
