import { loadDefaultExport } from "../../src/config/load-module.js";
import type { AuthState, StatecraftLogin } from "../../src/config/schema/auth.js";
import { Settler } from "../readiness/settle.js";
import type { Session } from "../session/session.js";
import type { CellRun } from "../thread/running-job.js";

async function loadLogin(file: string): Promise<StatecraftLogin> {
  const login = await loadDefaultExport(file);
  if (typeof login !== "function") throw new Error("It must default-export a function that gets { page, context }.");
  return login as StatecraftLogin;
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

/** The life of the one visit that signs in. It may go through any origin. */
export async function logIn(run: CellRun, open: () => Promise<Session>): Promise<void> {
  const { cell, settings } = run.task;
  const login = await run.step("scenario", () => loadLogin(cell.scenario?.file ?? ""));
  const session = await run.step("context", () => open());
  session.frame.release();
  session.page.setDefaultNavigationTimeout(settings.timeouts.navigation);
  await run.step("login", async () => {
    await login({ page: session.page, context: session.context });
    // A login often ends with a click, before the server has answered it.
    const deadline = performance.now() + settings.timeouts.readiness;
    for (let document = -1; document !== session.frame.documents && performance.now() < deadline;) {
      document = session.frame.documents;
      await new Settler(session, run, deadline).awaitCalm().catch(() => session.page.waitForLoadState());
    }
    run.outcome.auth = await collectState(session);
  });
}
