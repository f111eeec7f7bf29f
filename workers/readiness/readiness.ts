import { firstLineOf } from "../../src/shared/errors.js";
import { TIMED_OUT, unlessAborted, within } from "../../src/shared/time.js";
import type { Session } from "../session/session.js";
import type { CellRun } from "../thread/running-job.js";
import { hurryTo } from "./clock.js";
import type { Gate } from "./gate.js";
import { endsAtGate, fontsGate, loadGate, selectorGate } from "./gates.js";
import { mocksGate } from "./gates/mocks-used.js";
import { Settler } from "./settle.js";

/** Settling may use up the time, and the gates after it still get a fair look. */
const LAST_LOOK_MS = 1000;

async function passGate(gate: Gate, run: CellRun, patience: number, signal: AbortSignal): Promise<void> {
  const outcome = await within(patience, unlessAborted(signal, gate.pass(signal))).catch((cause: unknown) => {
    throw new Error(`Could not wait for ${gate.waitingFor()}: ${firstLineOf(cause)}`, { cause });
  });
  if (outcome !== TIMED_OUT) return;
  const message = `Waited ${run.task.settings.timeouts.readiness} ms (timeouts.readiness) for ${gate.waitingFor()}.`;
  run.stop(gate.failure?.() ?? { code: "READINESS_FAILED", message });
  throw new Error(message);
}

async function passGates(
  session: Session,
  run: CellRun,
  options: ReadinessOptions,
  deadline: number,
  signal: AbortSignal,
): Promise<void> {
  const { cell } = run.task;
  const pass = (gate: Gate, least = 0): Promise<void> =>
    passGate(gate, run, Math.max(least, deadline - performance.now()), signal);
  const settler = new Settler(session, run, deadline, signal);
  // A failing request may be retried for seconds before the page shows or does what a gate waits for.
  const hurried = (gate: Gate): Gate => ({ ...gate, pass: () => hurryTo(gate.pass(signal), settler) });

  await pass(loadGate(session));
  // A document that is still streaming has no load event to say that its styles and scripts are in.
  if (session.server?.holdsPage) await unlessAborted(signal, settler.awaitCalm());
  await pass(hurried(mocksGate(session, run.task)));
  if (cell.endsAt) await pass(hurried(endsAtGate(session, cell.endsAt)));
  if (cell.ready) await pass(hurried(selectorGate(session, cell.ready)));
  if (options.settles) await unlessAborted(signal, settler.settle());
  if (cell.fullPage)
    await unlessAborted(
      signal,
      session.camera.unfold(() => settler.awaitCalm()),
    );
  if (cell.endsAt) await pass(endsAtGate(session, cell.endsAt), LAST_LOOK_MS);
  await pass(fontsGate(session), LAST_LOOK_MS);
}

export interface ReadinessOptions {
  /** The document that navigation and the hooks left. */
  document: number;
  /** False when the state says for itself when it is ready. */
  settles: boolean;
}

/** Passes each gate in turn, all within one `timeouts.readiness`. A followed navigation starts them again. */
export async function awaitReadiness(session: Session, run: CellRun, options: ReadinessOptions): Promise<void> {
  const { frame } = session;
  const { cell, settings } = run.task;
  const deadline = performance.now() + settings.timeouts.readiness;
  if (cell.followsNavigation) frame.follow();
  else frame.pin(options.document);

  while (!run.isStopped) {
    const document = frame.documents;
    const round = new AbortController();
    const stopListening = frame.onDocument(() => round.abort());
    try {
      await passGates(session, run, options, deadline, round.signal);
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
