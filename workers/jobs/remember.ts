// An honest visit, made for the answers to its requests that may be writes.
import type { JobCode } from "../lifecycle/job-code.js";
import { loadPage, openPage } from "../lifecycle/load-page.js";
import { disarmScenario } from "../network/adapters/scenario.js";
import { keepMemory } from "../probe/exchanges.js";

const remember: JobCode<"remember"> = (run, open) => ({
  async steps() {
    const { session, scenario, hookContext } = await openPage(run, open, { recordsRealAnswers: true });
    disarmScenario(session.page);
    // The hook may say who is signed in.
    await loadPage(run, { session, hookContext, scenario: { beforeNavigate: scenario.beforeNavigate } });
  },
  afterSteps: async ({ livePage }) => livePage && keepMemory(livePage, run),
});

export default remember;
