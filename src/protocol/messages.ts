// The plain data that passes between the main thread and the job threads.
import type { KeyObject } from "node:crypto";
import type { Config } from "../config/schema/config.js";
import type { AuthState } from "../config/storage-state.js";
import type { BrowserAddress } from "./browser-address.js";
import type { Cell } from "./cell.js";
import type { Evidence, JobKind } from "./jobs.js";
import type { JobMemory } from "./memory.js";
import type { RecordingOrder } from "./recording.js";
import type { Step } from "./steps.js";
import type { Visit } from "./visit.js";

export interface RunSettings extends Pick<Config, "baseURL" | "failOn" | "timeouts"> {
  /** Differs from run to run, so that a thread knows when to load the scenarios again. */
  runId: string;
  /** Whether Node could connect to the app at the start, and so can tell when it is gone. */
  isDirectlyReachable: boolean;
  trace: boolean;
  /** Where the app's code may be. The first is the working directory. */
  codeFolders: string[];
  /** Present if the config asks for `interceptFetch`. It has no key if that server was already running. */
  interception?: { privateKey: KeyObject | undefined };
}

/** A job, with all that a thread needs to run it. */
export interface JobTask<Input extends Visit = Visit> {
  id: number;
  kind: JobKind;
  visit: Input;
  memory?: JobMemory;
  followers?: Cell[] | undefined;
  recording?: RecordingOrder | undefined;
  settings: RunSettings;
  auth: AuthState | undefined;
  browser: BrowserAddress;
  artifactsFolder: string;
  /** Shared memory: the id of the job whose code the thread ran last. */
  activeJob: Int32Array;
}

export interface StepMessage {
  kind: "step";
  id: number;
  step: Step;
  evidence: Evidence;
}

export type ThreadMessage =
  StepMessage | { kind: "warning"; message: string } | { kind: "passwords"; id: number; passwords: string[] };
