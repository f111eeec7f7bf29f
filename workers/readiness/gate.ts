import type { Visit } from "../../src/protocol/visit.js";
import type { Failure } from "../../src/report/schema.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";
import type { Settler } from "./settler.js";

export interface GateContext {
  session: Session;
  run: RunningJob;
  visit: Visit;
  settler: Settler;
  /** An afterNavigate hook has brought the page to where it is. */
  isDriven: boolean;
  /** How many of the state's steps are behind it. Only after the last is the picture taken. */
  stepsTaken: number;
  isLast: boolean;
  /** Aborts when nobody waits for the gate any more. */
  signal: AbortSignal;
}

/** One thing that must hold before a page is ready. */
export interface Gate {
  /** Gates are passed one at a time, the lowest first. */
  order: number;
  /** It is also passed before each step. */
  isBeforeSteps?: boolean;
  /** It is passed again for each cell that shares the load. */
  isPerCell?: boolean;
  appliesTo?(context: GateContext): boolean;
  pass(context: GateContext): Promise<unknown>;
  /** Ends "Waited 10000 ms for …". A gate without it keeps to the deadline by itself, and fails nothing. */
  waitingFor?(context: GateContext): string;
  /** Replaces the usual READINESS_FAILED when the gate runs out of time. */
  failure?(context: GateContext): Failure;
  /** Step the page's clock through the retries of a mocked failure meanwhile, since they can take many seconds. */
  hurries?: boolean;
  /** The gate comes after settling, which may use up the time, and still gets a fair look. */
  isLastLook?: boolean;
}
