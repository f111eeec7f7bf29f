import type { Jobs } from "../../src/protocol/jobs.js";
import { keyOfCall, type Probe, type ProbedCall } from "../../src/protocol/probe.js";
import { withoutQuery } from "../../src/shared/urls.js";
import { readLook } from "../inspection/fingerprint.js";
import { findFailed, findUnanswered, type Outage } from "../network/outages.js";
import { explainServer } from "../session/server-reach.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";
import { readExchanges, readHtml, type ReadExchange } from "./exchanges.js";
import { failedWith, mayBeData, observe, type ProbedPage } from "./observe.js";
import { readSitemaps } from "./sitemap.js";

const NEWS_PATH = /event|update|change|subscri|listen|notif|sync|stream|watch|comet|live/i;

/** The requests that failed or hang, each with what it could have been had it answered. */
function troublesOf(
  { network, requests, isExcused }: Session,
  page: ProbedPage,
  isUnsettled: boolean,
  longPolls: string[],
): Probe["troubles"] {
  const toTrouble = (outage: Outage, isCertain: boolean): Probe["troubles"][number] => ({
    description: outage.description,
    origin: new URL(outage.request.url).origin,
    isSteady: outage.status === 501,
    mayBeData: isCertain && mayBeData(outage.request, page),
  });
  return [
    ...findFailed(network.log.exchanges, isExcused).map((outage) => toTrouble(outage, true)),
    ...(isUnsettled ? findUnanswered(requests.open, isExcused) : [])
      .filter(({ request }) => !longPolls.includes(withoutQuery(request.url)))
      .map((outage) => toTrouble(outage, false)),
  ];
}

/** Calls that failed inside an answer which itself came well, and that no retry made good. */
function hiddenTroublesOf(calls: ProbedCall[]): Probe["troubles"] {
  const worked = new Set(calls.filter(({ status = 500 }) => status < 500).map(keyOfCall));
  return calls
    .filter((call) => call.operation && call.ruling?.reason === failedWith(500) && !worked.has(keyOfCall(call)))
    .map(({ method, url, operation, namedLike }) => ({
      description: `${method} ${url} ${operation} failed on the server`,
      origin: new URL(url).origin,
      mayBeData: !namedLike,
    }));
}

/** A request that hangs may also be data that is down, so its name has to agree. */
function longPollsOf({ requests }: Session): string[] {
  const hanging = requests.open.map(({ request }) => withoutQuery(request.url));
  return hanging.filter((url) => NEWS_PATH.test(new URL(url).pathname));
}

/** Call it once the page is ready. `deadline` is for the sitemaps. */
export async function readProbe(
  session: Session,
  run: RunningJob<Jobs["probe"]["input"]>,
  deadline: number,
): Promise<Omit<Probe, "hookProblem">> {
  const { visit, settings } = run.task;
  const { page, runtime } = session;
  await runtime.call("stopMotion");
  const [{ links, ...outline }, { longTexts: _longTexts, ...screen }, blocking, exchanges] = await Promise.all([
    runtime.call("readPage"),
    runtime.call("readScreen"),
    runtime.call("listBlockingRequests"),
    readExchanges(session),
  ]);
  const html = exchanges.length > 0 && !session.server?.holdsPage ? await readHtml(session) : "";
  const probed = {
    url: page.url(),
    texts: screen.texts,
    html,
    blocking,
    overrides: visit.data,
    actedAt: session.firstStep?.takenAt,
  };
  const calls = observe(exchanges, probed);
  const hasItsData = !screen.isBusy && calls.some(({ ruling, shownIn }) => !ruling && shownIn.length > 0);
  const longPolls = run.notes.unsettled && hasItsData ? longPollsOf(session) : [];
  const { mocks } = session;
  const isAnswered = ({ request, status = 500 }: ReadExchange): boolean =>
    status < 400 || !mocks.liveChangesFor(request).some(Boolean);
  const clickables = visit.readsClickables ? await runtime.call("listClickables") : undefined;
  const patience = { timeoutMs: settings.timeouts.readiness, deadline };
  const listed = visit.readsSitemap ? await readSitemaps(session, visit.url, patience) : undefined;
  return {
    ...outline,
    longPolls,
    links: [...links, ...(listed?.links ?? [])],
    siteFiles: listed && { robots: listed.robots, problems: listed.problems },
    clickables,
    calls,
    troubles: [...troublesOf(session, probed, Boolean(run.notes.unsettled), longPolls), ...hiddenTroublesOf(calls)],
    serverReach: explainServer(session, run.task, () => true),
    ...(await readLook(session, visit, screen)),
    hasLiveAnswers: exchanges.every(isAnswered),
  };
}
