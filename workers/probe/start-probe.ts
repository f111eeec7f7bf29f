import type { Request } from "playwright";
import type { Jobs } from "../../src/protocol/jobs.js";
import type { Probe, ProbedRequest } from "../../src/protocol/probe.js";
import { LIMITS } from "../../src/shared/limits.js";
import { TIMED_OUT, within } from "../../src/shared/time.js";
import type { Driver } from "../driver/driver.js";
import { readLook } from "../inspection/fingerprint.js";
import { parseJson } from "../mocks/match.js";
import { toPageRequest } from "../mocks/network.js";
import { describeOutage, type Outage } from "../session/outages.js";
import { isData } from "../session/request-kinds.js";
import type { ServerFetch } from "../session/server-link.js";
import { explainServer } from "../session/server-reach.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";
import { classify, type Exchange, type ProbedPage } from "./classify.js";
import { readSitemap } from "./sitemap.js";

const MAX_REQUESTS = 200;
const BODY_TIMEOUT_MS = 2000;

async function readExchange(request: Request, driver: Driver): Promise<Exchange> {
  const description = toPageRequest(request);
  const response = await within(
    BODY_TIMEOUT_MS,
    request.response().catch(() => null),
  );
  if (!response || response === TIMED_OUT) return { request: description, status: undefined, payload: undefined };
  const exchange: Exchange = { request: description, status: response.status(), payload: undefined };
  const type = response.headers()["content-type"] ?? "";
  if (!/json|text\/plain|^$/.test(type)) return exchange;
  if (
    (await within(
      BODY_TIMEOUT_MS,
      response.finished().catch(() => {}),
    )) === TIMED_OUT
  )
    return { ...exchange, unread: "open" };
  const body = await response
    .body()
    .catch(() => driver.largeBodies.read(description))
    .catch(() => undefined);
  if (body && body.length <= LIMITS.dataFileBytes)
    return { ...exchange, payload: parseJson(new TextDecoder().decode(body)) };
  const size = body?.length ?? (await request.sizes().catch(() => undefined))?.responseBodySize ?? 0;
  return type.includes("json") && size > 0 ? { ...exchange, unread: "too-large" } : exchange;
}

/** The requests that failed or hang, each with what it would have been had it answered. */
function troublesOf({ outages, requests }: Session, page: ProbedPage, isUnsettled: boolean): Probe["troubles"] {
  const toTrouble = (outage: Outage, isCertain: boolean): Probe["troubles"][number] => ({
    description: describeOutage(outage),
    origin: new URL(outage.request.url).origin,
    isData: isCertain && classify({ request: outage.request, status: 200, payload: {} }, page).role === "data",
  });
  return [
    ...outages.failed.map((outage) => toTrouble(outage, true)),
    ...(isUnsettled ? outages.unansweredAmong(requests.open) : []).map((outage) => toTrouble(outage, false)),
  ];
}

function classifyOnServer({ request, obstacle, real }: ServerFetch, page: ProbedPage): ProbedRequest {
  const payload = parseJson(new TextDecoder().decode(Buffer.from(real?.body ?? "", "base64")));
  const ruling = classify({ request, status: real?.status, payload }, page);
  return {
    ...ruling,
    isOnServer: true,
    role: obstacle ? "other" : ruling.role,
    reason: `on the server, ${obstacle ?? ruling.reason}`,
  };
}

/** Starts listening before the page loads. The function that it gives reads the result once the page is ready. */
export function startProbe(
  session: Session,
  run: RunningJob<Jobs["probe"]["input"]>,
): () => Promise<Omit<Probe, "hookProblem">> {
  const { visit } = run.task;
  const { page, frame, runtime, context } = session;
  let requests: Request[] = [];
  frame.onDocument(() => (requests = []));
  page.on("request", (request) => {
    const isOwn = request.frame() === page.mainFrame() && request.url().startsWith("http") && !request.redirectedFrom();
    if (isOwn && isData(toPageRequest(request)) && requests.length < MAX_REQUESTS) requests.push(request);
  });

  return async () => {
    const { text, links, ...facts } = await runtime.call("readPage");
    const onServer = session.server?.fetches ?? [];
    const exchanges = await Promise.all(requests.map((request) => readExchange(request, session.driver)));
    const probed = { url: page.url(), text, overrides: visit.data };
    await runtime.call("stopMotion");
    return {
      ...facts,
      links: [...links, ...(visit.readsSitemap ? await readSitemap(context, new URL(visit.url).origin) : [])],
      requests: [
        ...exchanges.map((exchange) => classify(exchange, probed)),
        ...onServer.map((fetch) => classifyOnServer(fetch, probed)),
      ],
      troubles: troublesOf(session, probed, Boolean(run.notes.unsettled)),
      serverReach: explainServer(session, run.task, () => true),
      look: await readLook(session),
    };
  };
}
