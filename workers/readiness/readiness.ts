import { firstLineOf } from "../../src/shared/errors.js";
import { TIMED_OUT, unlessAborted, within } from "../../src/shared/time.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";
import { awaitReturn } from "./away.js";
import type { Gate, GateContext } from "./gate.js";
import * as allGates from "./gates/all.js";
import { hurryTo } from "./hurry.js";
import { Settler } from "./settler.js";

const GATES: Gate[] = Object.values(allGates).toSorted((a, b) => a.order - b.order);
const LAST_LOOK_MS = 1000;

async function passGate(gate: Gate, context: GateContext, deadline: number): Promise<void> {
  const { run, settler, signal } = context;
  const passing = unlessAborted(signal, gate.hurries ? hurryTo(gate.pass(context), settler) : gate.pass(context));
  if (!gate.waitingFor) return passing.then(() => {});
  const patience = Math.max(gate.isLastLook ? LAST_LOOK_MS : 0, deadline - performance.now());
  const outcome = await within(patience, passing).catch((cause: unknown) => {
    throw new Error(`Could not wait for ${gate.waitingFor?.(context)}: ${firstLineOf(cause)}`, { cause });
  });
  if (outcome !== TIMED_OUT) return;
  const message = `Waited ${run.task.settings.timeouts.readiness} ms (timeouts.readiness) for ${gate.waitingFor(context)}.`;
  run.stop(gate.failure?.(context) ?? { code: "READINESS_FAILED", message });
  throw new Error(message);
}

export interface ReadinessOptions extends Pick<GateContext, "isDriven" | "stepsTaken" | "isLast"> {
  /** The document that navigation and the hooks left. Without it, navigations are followed. */
  document?: number;
}

/** Passes each gate in turn, all within one `timeouts.readiness`. A followed navigation starts them again. */
export async function awaitReadiness(session: Session, run: RunningJob, options: ReadinessOptions): Promise<void> {
  const { frame } = session;
  const { visit, settings } = run.task;
  const deadline = performance.now() + settings.timeouts.readiness;
  if (visit.followsNavigation || frame.hasTravelled || options.document === undefined) frame.follow();
  else frame.pin(options.document);

  while (!run.isStopped) {
    const document = frame.documents;
    const round = new AbortController();
    const stopListening = frame.onDocument(() => round.abort());
    try {
      if (frame.isAway) await awaitReturn(session, round.signal, deadline);
      const settler = new Settler(session, run, deadline, round.signal);
      const context = { ...options, session, run, visit, settler, signal: round.signal };
      for (const gate of GATES.filter(({ isBeforeSteps }) => options.isLast || isBeforeSteps))
        if (!run.isStopped && (gate.appliesTo?.(context) ?? true)) await passGate(gate, context, deadline);
      if (frame.documents === document) return frame.pin(document);
    } catch (error) {
      // A navigation breaks a gate just before it is announced, and it is the better explanation.
      if (!run.isStopped) await within(1000, unlessAborted(round.signal, run.stopped)).catch(() => {});
      if (frame.documents === document) throw error;
    } finally {
      round.abort();
      stopListening();
    }
  }
}

/** For a page that has been ready, and now shows another cell. Its clock stands. */
export async function passGatesOfCell(session: Session, run: RunningJob): Promise<void> {
  const { visit, settings } = run.task;
  const deadline = performance.now() + settings.timeouts.readiness;
  const [settler, { signal }] = [new Settler(session, run, deadline), new AbortController()];
  const context = { session, run, visit, settler, signal, isDriven: false, stepsTaken: 0, isLast: true };
  for (const gate of GATES.filter(({ isPerCell }) => isPerCell))
    if (gate.appliesTo?.(context) ?? true) await passGate(gate, context, deadline);
}
