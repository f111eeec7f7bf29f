import { setTimeout as sleep } from "node:timers/promises";
import { NO_LOADING_SCREEN } from "../../src/protocol/visit.js";
import { firstLineOf } from "../../src/shared/errors.js";
import { playwright } from "../../src/shared/playwright.js";
import { networkErrorIn } from "../driver/network-errors.js";
import { withCertificateAdvice } from "../session/certificates.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";

/** While the server's data is held, a streamed page shows its first part and never ends, and any other never starts. */
async function untilStreaming({ server, frame }: Session, run: RunningJob, before: number): Promise<void> {
  await (server?.untilPageIsHeld() ?? new Promise(() => {}));
  const patience = run.task.settings.timeouts.readiness / 2;
  for (let quietSince = performance.now(); frame.documents === before && !run.isStopped; await sleep(20)) {
    if (server?.inFlight) quietSince = performance.now();
    if (performance.now() - quietSince < patience) continue;
    run.stop({ code: "NAVIGATION_FAILED", message: NO_LOADING_SCREEN });
  }
}

/** Navigates up to DOMContentLoaded, and gives the number of the document that got there. */
export async function navigate(session: Session, run: RunningJob): Promise<number> {
  const { page, driver, frame } = session;
  const { visit, settings } = run.task;
  const { url } = visit;
  const timeout = settings.timeouts.navigation;
  let loadedDocument: number | undefined;
  // Counted at the event, since the page may already have moved on when goto returns.
  driver.onceContentLoaded(() => (loadedDocument = frame.documents));
  try {
    await Promise.race([
      untilStreaming(session, run, frame.documents),
      page.goto(url, { waitUntil: "domcontentloaded", timeout }),
    ]);
  } catch (cause) {
    const reason =
      cause instanceof playwright().errors.TimeoutError
        ? `it did not reach DOMContentLoaded in ${timeout} ms (timeouts.navigation)`
        : (networkErrorIn(firstLineOf(cause)) ?? firstLineOf(cause).replace("page.goto: ", ""));
    throw new Error(withCertificateAdvice(`Could not load ${url}: ${reason}.`), { cause });
  }
  return loadedDocument ?? frame.documents;
}
