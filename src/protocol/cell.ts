// The plain data that passes between the main thread and the capture threads.
import type { KeyObject } from "node:crypto";
import type { ConnectOptions } from "playwright";
import type { AuthState } from "../config/schema/auth.js";
import type { CellOptions } from "../config/schema/cell-options.js";
import type { CheckLevels, Observation } from "../config/schema/checks.js";
import type { Config } from "../config/schema/config.js";
import type { DataOverrides } from "../config/schema/derive.js";
import type { CellMock } from "../config/schema/mocks.js";
import type { Theme } from "../config/schema/themes.js";
import type { Viewport } from "../config/schema/viewports.js";
import type { CellId } from "../report/cell-id.js";
import type { Environment } from "../report/environment.js";
import type { Fingerprint } from "../report/records.js";
import type { Diagnostics, Execution, Failure, FailureCode } from "../report/schema.js";
import type { Probe } from "./probe.js";

/** What all the cells of one state share. */
export interface PlannedState extends Required<Omit<CellOptions, "mocks" | "checks">> {
  checks: CheckLevels;
  status: number | undefined;
  routeId: string;
  routePath: string;
  stateId: string;
  url: string;
  scenario: { source: string; file: string } | null;
  ready: string | undefined;
  /** A full URL. */
  endsAt: string | undefined;
  followsNavigation: boolean;
  data: DataOverrides;
  /** For a derived state: the content fingerprints of the page with its real data, and why it could not be probed. */
  realLooks: string[];
  probeFailure: string | undefined;
  usesAuth: boolean;
  /** Nearest first. */
  mocks: CellMock[];
}

export interface Cell extends CellId, PlannedState {
  /** Its place among the cells that this scan captures. */
  index: number;
  /** Only "capture" takes a picture. The others are visits that prepare for one. */
  purpose: "capture" | "login" | "warm-up" | "probe";
  readsSitemap?: boolean;
  /** A visit with the data held, to see whether the server sends anything meanwhile. */
  checksLoading?: boolean;
  viewport: Viewport;
  themeSetup: Theme;
  isDark: boolean;
  /** Absent where the project has no baselines. */
  baseline?: Baseline;
  /** Stop stepping the page's clock once this many steps have brought something new. */
  clockStop?: number;
}

/** A plain visit to a cell's page, with nothing forced and nothing demanded. */
export function toVisit(cell: Cell, purpose: Cell["purpose"]): Cell {
  const mocks = cell.mocks.filter((mock) => mock.proof === "none" && !mock.live);
  return {
    ...cell,
    purpose,
    mocks,
    scenario: null,
    ready: undefined,
    endsAt: undefined,
    followsNavigation: true,
    fullPage: false,
  };
}

export const NO_LOADING_SCREEN =
  "This route has no loading screen: the server sends nothing while its data is pending. A streaming boundary, such as loading.tsx or <Suspense>, would give it one.";

/** Each step of a cell's life: how messages name it, and the code of an error thrown in it. */
export const STEPS = {
  scenario: { label: "loading the scenario", code: "SCENARIO_INVALID" },
  context: { label: "opening the page", code: "INTERNAL_ERROR" },
  login: { label: "the login", code: "HOOK_FAILED" },
  beforeNavigate: { label: "the beforeNavigate hook", code: "HOOK_FAILED" },
  navigation: { label: "navigation", code: "NAVIGATION_FAILED" },
  afterNavigate: { label: "the afterNavigate hook", code: "HOOK_FAILED" },
  readiness: { label: "readiness", code: "READINESS_FAILED" },
  probe: { label: "reading the page", code: "INTERNAL_ERROR" },
  screenshot: { label: "the screenshot", code: "SCREENSHOT_FAILED" },
  checks: { label: "the checks", code: "CHECK_FAILED" },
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

export interface CaptureSettings extends Pick<Config, "baseURL" | "failOn" | "timeouts"> {
  /** Whether Node could connect to the app at the start, and so can tell when it is gone. */
  isDirectlyReachable: boolean;
  trace: boolean;
  /** Present if the config asks for `interceptFetch`. It has no key if that server was already running. */
  interception?: { privateKey: KeyObject | undefined };
}

export interface BrowserAddress {
  /** A secret: whoever has it controls the browser. */
  endpoint: string;
  remote?: ConnectOptions;
}

export interface CellTask {
  cell: Cell;
  settings: CaptureSettings;
  auth: AuthState | undefined;
  browser: BrowserAddress;
  artifactsFolder: string;
  /** Shared memory: the index of the cell whose code the thread ran last. */
  activeCell: Int32Array;
}

export interface Evidence {
  url: string;
  hasScreenshot: boolean;
  diagnostics: Diagnostics;
}

/** What a cell's steps have to tell, apart from failures. */
export interface Outcome {
  /** Why settling ran out of time. */
  unsettled?: string;
  warnings?: string[];
  observations?: Observation[];
  fingerprint?: Fingerprint;
  visual?: Execution["visual"];
  environment?: Environment;
  hasTrace?: boolean;
  /** The server sent nothing while the page's data was held. */
  lacksLoadingScreen?: boolean;
  /** The server made a request of the state's that no mock may answer. A second try would only meet the filled cache. */
  metObstacle?: boolean;
  /** The clock was stepped too far. Run the cell again with this as its `clockStop`. */
  clockStop?: number;
  probe?: Probe;
  /** What a login left in the browser. */
  auth?: AuthState;
  /** Staging could not be written, which ends the run. */
  writeError?: { path: string; code: string | undefined; message: string };
}

export interface CellResult extends Evidence, Outcome {
  flaky?: boolean;
  durationMs: number;
  failures: Failure[];
  /** A fault that was not necessarily the cell's own. */
  fault?: "renderer-died" | "browser-died" | "context-stuck" | "thread-blocked";
}

export function observationsOf({ observations = [], unsettled }: Outcome): Observation[] {
  return unsettled ? [{ check: "not-settled", message: unsettled }, ...observations] : observations;
}

export function hasFailed(cell: Cell, result: Outcome & { failures: Failure[] }): boolean {
  return result.failures.length > 0 || observationsOf(result).some(({ check }) => cell.checks[check] === "fail");
}

export interface CapturedCell {
  cell: Cell;
  result: CellResult;
}

export interface StepMessage {
  kind: "step";
  index: number;
  step: Step;
  /** All that is left of the cell if its thread has to be ended. */
  evidence: Evidence;
}

export type ThreadMessage = StepMessage | { kind: "warning"; message: string };

export interface Baseline {
  /** Absolute. A new cell has no file there yet. */
  file: string;
  madeOn: Environment | undefined;
}
