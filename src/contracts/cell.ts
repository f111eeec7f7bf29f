// The plain data that passes between the main thread and the capture threads.
import type { Config } from "./config.js";
import type { Diagnostics, Execution, Failure, FailureCode } from "./report.js";
import type { Viewport } from "./viewports.js";

export type CellId = Pick<Execution, "routeId" | "stateId" | "viewportId" | "theme">;

export interface Cell extends CellId {
  /** Its place in the matrix order of this scan. */
  index: number;
  routePath: string;
  viewport: Viewport;
  url: string;
  scenario: { source: string; file: string } | null;
  ready: string | undefined;
  /** Relative to the artifacts folder. */
  screenshotFile: string;
}

export function cellName({ routeId, stateId, viewportId, theme }: CellId): string {
  return `${routeId}/${stateId} ${viewportId} ${theme}`;
}

/** Each step of a cell's life: how messages name it, and the code of an error thrown in it. */
export const STEPS = {
  scenario: { label: "loading the scenario", code: "SCENARIO_INVALID" },
  context: { label: "opening the page", code: "INTERNAL_ERROR" },
  beforeNavigate: { label: "the beforeNavigate hook", code: "HOOK_FAILED" },
  navigation: { label: "navigation", code: "NAVIGATION_FAILED" },
  afterNavigate: { label: "the afterNavigate hook", code: "HOOK_FAILED" },
  readiness: { label: "readiness", code: "READINESS_FAILED" },
  screenshot: { label: "the screenshot", code: "SCREENSHOT_FAILED" },
  assert: { label: "the assert hook", code: "ASSERTION_FAILED" },
  teardown: { label: "closing the page", code: "INTERNAL_ERROR" },
} as const satisfies Record<string, { label: string; code: FailureCode }>;

export type Step = keyof typeof STEPS;

export function timeoutFailure(step: Step, ms: number, detail = ""): Failure {
  return {
    code: "TIMEOUT",
    message: `The cell ran out of time (timeouts.cell, ${ms} ms) in ${STEPS[step].label}.${detail}`,
  };
}

export type CaptureSettings = Pick<Config, "baseURL" | "failOn" | "timeouts">;

export interface CellTask {
  cell: Cell;
  settings: CaptureSettings;
  /** A secret: whoever has it controls the browser. */
  endpoint: string;
  artifactsFolder: string;
}

export interface CellResult {
  url: string;
  durationMs: number;
  hasScreenshot: boolean;
  failures: Failure[];
  diagnostics: Diagnostics;
  /** A fault that was not necessarily the cell's own. */
  fault?: "renderer-died" | "browser-died" | "context-stuck";
  /** Staging could not be written, which ends the run. */
  writeError?: { path: string; code: string | undefined; message: string };
}

export interface CapturedCell {
  cell: Cell;
  result: CellResult;
}

export type ThreadMessage = { kind: "step"; index: number; step: Step };
