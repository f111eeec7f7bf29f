// Signs in with the user's own code.
import { loadDefaultExport } from "../../src/config/load-module.js";
import { expectUserCode } from "../thread/escaped-errors.js";
import type { StatecraftLogin } from "../../src/config/types/scenario.js";
import { watchCodeUses } from "../inputs/code-uses.js";
import { Settler } from "../readiness/settler.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";

export async function loadLogin(file: string): Promise<StatecraftLogin> {
  watchCodeUses(file);
  expectUserCode();
  const exported = await loadDefaultExport(file);
  if (typeof exported !== "function") throw new Error("It must default-export a function that gets { page, context }.");
  return exported as StatecraftLogin;
}

export async function signInByModule(session: Session, run: RunningJob, signIn: StatecraftLogin): Promise<void> {
  await signIn({ page: session.page, context: session.context });
  // A login often ends with a click, before the server has answered it.
  const deadline = performance.now() + run.task.settings.timeouts.readiness;
  for (let document = -1; document !== session.frame.documents && performance.now() < deadline;) {
    document = session.frame.documents;
    await new Settler(session, run, deadline).awaitCalm().catch(() => session.page.waitForLoadState());
  }
  // Its cookies would be the scanned side's.
  if (run.task.visit.otherSide && !session.frame.isOwn)
    throw new Error(`It ended at ${session.page.url()} . To sign in on both sides, go to a path, such as "/login".`);
}
