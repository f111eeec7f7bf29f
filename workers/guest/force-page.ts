import type { GuestWork } from "../../src/protocol/guest.js";
import { emptyDiagnostics } from "../../src/report/schema.js";
import { TIMED_OUT, within } from "../../src/shared/time.js";
import { mocksUsed } from "../readiness/gates/mocks-used.js";
import { Settler } from "../readiness/settler.js";
import { Connection } from "../session/connection.js";
import { openSession } from "../session/session.js";
import { RunningJob } from "../thread/running-job.js";

/** The test's own assertions wait for whatever takes longer. */
const CALM_MS = 3000;

/** The page keeps its real time, as in any test. */
export const forcePage: GuestWork["forcePage"] = async (task) => {
  const { visit, settings } = task;
  const run = new RunningJob(task, () => ({ url: visit.url, diagnostics: emptyDiagnostics(), output: undefined }));
  const session = await openSession(run, new Connection(run), { willAct: true, isDriven: true });
  const waiting = new AbortController();
  try {
    session.frame.release();
    await session.page.reload({ waitUntil: "domcontentloaded" });
    const settler = new Settler(session, run, Infinity, waiting.signal);
    const context = {
      session,
      run,
      visit,
      settler,
      signal: waiting.signal,
      isDriven: true,
      stepsTaken: 0,
      isLast: true,
    };
    if ((await within(settings.timeouts.readiness, mocksUsed.pass(context))) === TIMED_OUT)
      return mocksUsed.failure?.(context);
    // It fails if the page moves on, as it may in this state.
    await new Settler(session, run, performance.now() + CALM_MS).awaitCalm().catch(() => {});
    return undefined;
  } finally {
    waiting.abort();
    session.network.beginActing({ hasLoaded: true });
  }
};
