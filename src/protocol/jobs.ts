import type { CellRecord } from "../report/records.js";
import type { Diagnostics, Execution, Failure } from "../report/schema.js";
import type { Capture, Cell, Observation, SweptDefect } from "./cell.js";
import type { Clickable } from "./clickables.js";
import type { ClickThrough, Exploration, Trial } from "./explore.js";
import type { AskSettings, InterceptedAnswer, Read, VisitInputs } from "./inputs.js";
import type { LoginOutcome, LoginVisit, Look, Renewal } from "./login.js";
import type { JobMemory, Remembered } from "./memory.js";
import type { Probe, WayToLink } from "./probe.js";
import type { Heard } from "./recording.js";
import type { Dependence } from "./sharing.js";
import type { StoryIndex } from "./stories.js";
import type { Visit } from "./visit.js";

/** Every kind of job. Its code is the default export of `workers/jobs/<kind>.ts`. */
export interface Jobs {
  capture: { input: Cell; output: Capture };
  "at-width": { input: Cell & { defects: SweptDefect[] }; output: Observation[] };
  probe: {
    input: Visit & { readsSitemap: boolean; readsClickables?: boolean; readsControls?: boolean };
    output: Probe;
  };
  explore: { input: Visit & { trials: Trial[] }; output: Exploration };
  "click-through": { input: Visit & { clickables: Clickable[]; maxPresses: number }; output: ClickThrough };
  "try-link": { input: Visit & { link: WayToLink & { url: string } }; output: { isRouted: boolean } };
  "ask-again": { input: Visit & { read: Read; askSettings: AskSettings }; output: InterceptedAnswer };
  "story-index": { input: Visit; output: StoryIndex };
  login: { input: LoginVisit; output: LoginOutcome };
  glance: { input: Visit; output: never };
  remember: { input: Visit; output: never };
  "warm-up": { input: Visit; output: never };
  "loading-screen": { input: Visit; output: { isMissing: boolean } };
}

export type JobKind = keyof Jobs;

export interface Job<Kind extends JobKind = JobKind> {
  kind: Kind;
  visit: Jobs[Kind]["input"];
  memory?: JobMemory;
  /** For a capture: more cells to picture on its load, in this order. */
  followers?: Cell[] | undefined;
}

/** What became of a capture's followers. */
export interface Tour {
  /** Each at its cell's place. A cell with none still needs a load. */
  results: (JobResult<"capture"> | undefined)[];
  dependence: Dependence;
}

/** What is known of a job at any moment, and all that is left of it if its thread has to be ended. */
export interface Evidence<Output = unknown> {
  url: string;
  diagnostics: Diagnostics;
  /** Absent if the job failed before it had any. */
  output: Output | undefined;
}

/** What any visit may have to tell, apart from failures. */
export interface JobNotes {
  /** Why settling ran out of time. */
  unsettled?: string;
  warnings?: string[];
  /** Why its browser cannot run it. It is then listed as skipped, whatever else it has to tell. */
  cannotRun?: string;
  /** The story pins itself to this size. The job is run again at that. */
  pinnedViewport?: Visit["viewport"];
  /** The server made a request of the state's that no mock may answer. A second try would only meet the filled cache. */
  metObstacle?: boolean;
  /** The page failed by loading itself again, as a dev server makes it do once it has bundled its dependencies. */
  hasReloaded?: boolean;
  /** The clock was stepped too far. Run the job again with this among its visit's `clockStops`. */
  clockStops?: Visit["clockStops"];
  /** Such as "POST https://app.example/api/orders". */
  blockedWrites?: string[];
  /** Typed in the page. Whatever quotes this result must hide them. */
  passwords?: string[];
  /** Something was done in the page. */
  hasActed?: boolean;
  /** Those that memory answered, named alike. */
  recalled?: string[];
  /** Those that it answered although they may have asked for something else. */
  guessed?: string[];
  /** A script was given a network error for a blocked request. */
  hasFailedRequest?: boolean;
  /** It stopped for want of an honest visit's answers. Run it again with those as its `memory`. */
  needsMemory?: boolean;
  /** Its own, if it was such a visit. */
  memory?: Remembered[];
  /** These three are for the engine, which passes none on. */
  heard?: Heard | undefined;
  look?: Look | undefined;
  renewal?: Renewal | undefined;
  /** It was to be signed in, and was not. */
  isSignedOut?: boolean;
  /** Staging could not be written, which ends the run. */
  writeError?: { path: string; code: string | undefined; message: string };
}

/** A fault that was not necessarily the job's own. */
export type Fault = "renderer-died" | "browser-died" | "context-stuck" | "thread-blocked" | "lost-on-tour";

export interface JobResult<Kind extends JobKind = JobKind> extends Evidence<Jobs[Kind]["output"]>, JobNotes {
  durationMs: number;
  failures: Failure[];
  fault?: Fault;
  /** One for each visit that went into the result. A visit that broke off has none. */
  inputs?: (VisitInputs | undefined)[];
  /** The try before this one, if that was taken for a cold start of the app's server or for an unsteady picture. */
  coldTry?: JobResult<Kind>;
  /** The same job on the deployment that gives the baselines. */
  otherSide?: JobResult<Kind>;
  /** Or the same cell on the base commit. */
  baseRecord?: CellRecord;
  tour?: Tour;
  load?: Execution["load"];
}

export interface CapturedCell {
  cell: Cell;
  result: JobResult<"capture">;
  /** It failed, and then passed on another try. */
  isFlaky: boolean;
}
