import { TIMED_OUT, within } from "../../src/shared/time.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";
import { readLook } from "./look.js";
import { readRenewal } from "./renewal.js";

const PATIENCE_MS = 5000;

/** A page that hangs, or is between two documents, tells nothing. */
async function ask<T>(reading: Promise<T>): Promise<T | undefined> {
  const answer = await within(PATIENCE_MS, reading).catch(() => undefined);
  return answer === TIMED_OUT ? undefined : answer;
}

/** Notes what has become of a visit's login. */
export async function noteSession(session: Session, { task, notes }: RunningJob): Promise<void> {
  if (!task.auth && task.kind !== "glance") return;
  [notes.look, notes.renewal] = await Promise.all([
    ask(readLook(session, task.visit.url)),
    ask(readRenewal(session, task)),
  ]);
}
