// Clicks a link without letting it load, to see whether the app's own router takes it.
import type { UserStep } from "../../src/config/schema/steps.js";
import { isSamePlace } from "../../src/shared/urls.js";
import type { JobCode } from "../lifecycle/job-code.js";
import { loadPage, openPage } from "../lifecycle/load-page.js";
import { isPrefetch } from "../mocks/match.js";
import { frameOf } from "../network/log.js";
import { NO_CONTENT } from "../mocks/replies.js";
import type { Network } from "../network/network.js";
import { awaitReadiness } from "../readiness/readiness.js";
import { performStep } from "../steps/perform.js";

/** These steps worked a moment ago, and need little waiting for. */
const STEP_TIMEOUT_MS = 1500;

interface Watch {
  /** How many requests were kept from the server. */
  blocked(): number;
  /** Next.js asked for the link's page. It falls back to a document when that is blocked, which proves nothing. */
  hasRouterAsked: boolean;
}

/** A library may add parameters of its own. */
function isFor(url: string, link: string): boolean {
  const { searchParams } = new URL(url);
  return (
    isSamePlace(url, link) && [...new URL(link).searchParams].every(([name, value]) => searchParams.has(name, value))
  );
}

/** From here on no write, no document, no command and no request for the link's address leaves the page. */
function holdBack(network: Network, url: string): Watch {
  let vetoed = 0;
  const watch: Watch = { blocked: () => vetoed + network.blocked, hasRouterAsked: false };
  network.beginActing({ hasLoaded: true });
  network.veto = (exchange) => {
    const { request } = exchange;
    const isLinks = isFor(request.url, url.replace(/#.*/, ""));
    const isTopDocument = request.type === "document" && !frameOf(exchange)?.parentFrame();
    if (!isLinks && !isTopDocument) return undefined;
    if (isLinks && "rsc" in request.headers && !isPrefetch(request)) watch.hasRouterAsked = true;
    else vetoed += Number(!isPrefetch(request));
    return request.type === "document" ? NO_CONTENT : "block";
  };
  return watch;
}

const tryLink: JobCode<"try-link"> = (run, open) => {
  const { url, reveal, press } = run.task.visit.link;
  let isRouted: boolean | undefined;
  return {
    output: () => (isRouted === undefined ? undefined : { isRouted }),
    async steps() {
      const opened = await openPage(run, open, { willAct: true });
      const { session } = opened;
      const settle = (): Promise<void> =>
        awaitReadiness(session, run, { isDriven: false, stepsTaken: 1, isLast: false });
      const take = (step: UserStep): Promise<void> => performStep(session, run, step, STEP_TIMEOUT_MS);
      await loadPage(run, opened);
      await run.step("explore", async () => {
        const watch = holdBack(session.network, url);
        for (const step of reveal) await take(step).then(settle);
        const [blocked, documents] = [watch.blocked(), session.frame.documents];
        session.frame.followStep();
        if (press) await take(press);
        else if (!(await session.runtime.call("clickLink", url))) return;
        await settle();
        const isClean = watch.blocked() === blocked && session.frame.documents === documents;
        isRouted = watch.hasRouterAsked || (isClean && isFor(session.page.url(), url));
      });
      // No picture is taken, so there is no best moment to come back for.
      delete run.notes.clockStops;
    },
  };
};

export default tryLink;
