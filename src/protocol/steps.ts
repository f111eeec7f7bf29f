import type { Failure, FailureCode } from "../report/schema.js";

/** Each step of a job: how messages name it, and the code of an error thrown in it. */
export const STEPS = {
  scenario: { label: "loading the scenario", code: "SCENARIO_INVALID" },
  context: { label: "opening the page", code: "INTERNAL_ERROR" },
  login: { label: "the login", code: "HOOK_FAILED" },
  beforeNavigate: { label: "the beforeNavigate hook", code: "HOOK_FAILED" },
  navigation: { label: "navigation", code: "NAVIGATION_FAILED" },
  afterNavigate: { label: "the afterNavigate hook", code: "HOOK_FAILED" },
  steps: { label: "the state's steps", code: "STEP_FAILED" },
  readiness: { label: "readiness", code: "READINESS_FAILED" },
  probe: { label: "reading the page", code: "INTERNAL_ERROR" },
  explore: { label: "exploring the page", code: "INTERNAL_ERROR" },
  screenshot: { label: "the screenshot", code: "SCREENSHOT_FAILED" },
  checks: { label: "the checks", code: "CHECK_FAILED" },
  assert: { label: "the assert hook", code: "ASSERTION_FAILED" },
  sweep: { label: "the sweep", code: "CHECK_FAILED" },
  sharing: { label: "turning the page into another cell", code: "INTERNAL_ERROR" },
  teardown: { label: "closing the page", code: "INTERNAL_ERROR" },
} as const satisfies Record<string, { label: string; code: FailureCode }>;

export type Step = keyof typeof STEPS;

export function timeoutFailure(step: Step, ms: number, detail = ""): Failure {
  return {
    code: "TIMEOUT",
    message: `The cell ran out of time (timeouts.cell, ${ms} ms) in ${STEPS[step].label}.${detail}`,
  };
}
