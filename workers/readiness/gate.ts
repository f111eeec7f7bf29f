import type { Failure } from "../../src/report/schema.js";

/** One thing that must hold before the screenshot. */
export interface Gate {
  /** The signal aborts when nobody waits for the gate any more. */
  pass(signal: AbortSignal): Promise<unknown>;
  waitingFor(): string;
  /** Replaces the usual READINESS_FAILED when the gate runs out of time. */
  failure?(): Failure;
}
