// Signs in once, and gives what that left in the browser. It is never traced: a trace would hold the password.
import { loadDefaultExport } from "../../src/config/load-module.js";
import type { AuthState } from "../../src/config/storage-state.js";
import type { StatecraftLogin } from "../../src/config/types/scenario.js";
import { codeUsesOf, watchCodeUses } from "../inputs/code-uses.js";
import type { JobCode } from "../lifecycle/job-code.js";
import { Settler } from "../readiness/settler.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";

async function loadLogin(file: string): Promise<StatecraftLogin> {
  watchCodeUses(file);
  const exported = await loadDefaultExport(file);
  if (typeof exported !== "function") throw new Error("It must default-export a function that gets { page, context }.");
  return exported as StatecraftLogin;
}

async function collectState({ context, page, frame }: Session): Promise<AuthState> {
  const storageState = await context.storageState({ indexedDB: true });
  const entries = frame.isOwn
    ? await page.evaluate(() => Object.entries(window.sessionStorage) as [string, string][])
    : [];
  const sessionStorage = Object.fromEntries(entries);
  if (storageState.cookies.length + storageState.origins.length + entries.length === 0) {
    throw new Error("It left no cookie and nothing in storage, so no cell would be signed in.");
  }
  return { storageState, sessionStorage };
}

/** A login often ends with a click, before the server has answered it. */
async function awaitLastDocument(session: Session, run: RunningJob): Promise<void> {
  const deadline = performance.now() + run.task.settings.timeouts.readiness;
  for (let document = -1; document !== session.frame.documents && performance.now() < deadline;) {
    document = session.frame.documents;
    await new Settler(session, run, deadline).awaitCalm().catch(() => session.page.waitForLoadState());
  }
}

const login: JobCode<"login"> = (run, open) => {
  const { visit, settings } = run.task;
  const file = visit.scenario?.file ?? "";
  let state: AuthState | undefined;
  return {
    output: () => state,
    async steps() {
      const signIn = await run.step("scenario", () => loadLogin(file));
      const session = await run.step("context", () => open({ isDriven: true }));
      // A login may go through any origin.
      session.frame.release();
      session.page.setDefaultNavigationTimeout(settings.timeouts.navigation);
      await run.step("login", async () => {
        await signIn({ page: session.page, context: session.context });
        await awaitLastDocument(session, run);
        // Its cookies would be the scanned side's.
        if (visit.otherSide && !session.frame.isOwn)
          throw new Error(
            `It ended at ${session.page.url()} . To sign in on both sides, go to a path, such as "/login".`,
          );
        state = { ...(await collectState(session)), variables: codeUsesOf(file).variables };
      });
    },
  };
};

export default login;
