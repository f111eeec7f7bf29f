import type { Request } from "playwright";
import type { Jobs } from "../../src/protocol/jobs.js";
import type { Probe, ProbedRequest } from "../../src/protocol/probe.js";
import { LIMITS } from "../../src/shared/limits.js";
import { within } from "../../src/shared/time.js";
import { readLook } from "../inspection/fingerprint.js";
import { parseJson } from "../mocks/match.js";
import { toPageRequest } from "../mocks/network.js";
import { isData } from "../session/requests.js";
import type { ServerFetch } from "../session/server-link.js";
import { explainServer } from "../session/server-reach.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";
import { classify, type Exchange, type ProbedPage } from "./classify.js";
import { readSitemap } from "./sitemap.js";

const MAX_REQUESTS = 200;
const BODY_TIMEOUT_MS = 2000;

async function readExchange(request: Request): Promise<Exchange> {
  const exchange: Exchange = { request: toPageRequest(request), status: undefined, payload: undefined };
  async function read(): Promise<void> {
    const response = await request.response();
    exchange.status = response?.status();
    const body = /json|text\/plain|^$/.test(response?.headers()["content-type"] ?? "")
      ? await response?.body()
      : undefined;
    if (body && body.length <= LIMITS.dataFileBytes) exchange.payload = parseJson(new TextDecoder().decode(body));
  }
  await within(
    BODY_TIMEOUT_MS,
    read().catch(() => {}),
  );
  return exchange;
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
export function startProbe(session: Session, run: RunningJob<Jobs["probe"]["input"]>): () => Promise<Probe> {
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
    const exchanges = await Promise.all(requests.map(readExchange));
    const probed = { url: page.url(), text, overrides: visit.data };
    await runtime.call("stopMotion");
    return {
      ...facts,
      links: [...links, ...(visit.readsSitemap ? await readSitemap(context, new URL(visit.url).origin) : [])],
      requests: [
        ...exchanges.map((exchange) => classify(exchange, probed)),
        ...onServer.map((fetch) => classifyOnServer(fetch, probed)),
      ],
      serverReach: explainServer(session, run.task, () => true),
      look: await readLook(session),
    };
  };
}
