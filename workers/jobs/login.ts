// Signs in once, and gives what that left in the browser. It is never traced: a trace would hold the password.
import { collectLogin, readOfPage } from "../../src/protocol/collect-login.js";
import type { LoginOutcome } from "../../src/protocol/login.js";
import { keepKeysReadable } from "../../src/shared/browser-keys.js";
import { codeUsesOf } from "../inputs/code-uses.js";
import type { JobCode } from "../lifecycle/job-code.js";
import { pictureOf, signInByForm } from "../login/by-form.js";
import { loadLogin, signInByModule } from "../login/by-module.js";
import { Refusal } from "../login/send-form.js";

const login: JobCode<"login"> = (run, open) => {
  const { visit, settings } = run.task;
  const { scenario, credentials } = visit;
  const outcome: LoginOutcome = {};
  return {
    output: () => outcome,
    async steps() {
      const signIn = scenario && (await run.step("scenario", () => loadLogin(scenario.file)));
      const session = await run.step("context", () => open({ isDriven: true }));
      const { page, context, frame } = session;
      // A login may go through any origin.
      frame.release();
      page.setDefaultNavigationTimeout(settings.timeouts.navigation);
      await run.step("login", async () => {
        await keepKeysReadable(context);
        if (signIn) await signInByModule(session, run, signIn);
        const form = await (
          credentials && signInByForm(session, run, credentials, (png) => (outcome.picture = png))
        )?.catch((error: unknown) => {
          outcome.isRefused = error instanceof Refusal;
          throw error;
        });
        const state = await collectLogin(context, frame.isOwn ? await readOfPage(page) : undefined);
        outcome.state = { ...state, ...form, ...(scenario && { variables: codeUsesOf(scenario.file).variables }) };
      });
    },
    async afterSteps({ livePage }) {
      if (credentials && livePage && !outcome.state) outcome.picture ??= await pictureOf(livePage);
    },
  };
};

export default login;
