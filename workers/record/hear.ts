// Reads from a visit's log all that `record` may keep of it.
import { setTimeout as sleep } from "node:timers/promises";
import type { Heard, HeardExchange } from "../../src/protocol/recording.js";
import { contentOf, OWN_ORIGIN, type Answer } from "../../src/recording/model.js";
import { LIMITS } from "../../src/shared/limits.js";
import { TIMED_OUT, within } from "../../src/shared/time.js";
import { STREAM_TYPE } from "../common/page-messages.js";
import { isCancellation } from "../driver/network-errors.js";
import {
  isAnalytics,
  isData,
  isDevServersSocket,
  isMessage,
  isToVendor,
  mayHang,
  nameRequest,
} from "../network/kinds.js";
import { MAX_FRAMES, type Exchange } from "../network/log.js";
import { asSocket, isEngineIo } from "../network/replay/engine-io.js";
import { credentialsIn, toSent } from "../network/replay/sent.js";
import { Sources } from "../network/replay/sources.js";
import { readBody } from "../probe/exchanges.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";
import { asSent } from "./charsets.js";
import { turnsOf } from "./conversations.js";
import { joinPolls } from "./polls.js";

/** For a request that began just as the visit ended. In a replay, the page may be waiting for it. */
const LATE_ANSWER_MS = 2000;
const BODY_TIMEOUT_MS = 5000;
/** A report to analytics gets no more than this for an answer. */
const RECEIPT_BYTES = 20;
/** They describe one transfer, its timing, a cache, or a policy for documents. */
const PASSING_HEADER =
  /^(content-(length|encoding|security-policy.*)|transfer-encoding|connection|keep-alive|date|age|expires|vary|via|server|pragma|cache-control|accept-ranges|alt-svc|nel|report-to|(access-control|cross-origin|strict-transport|cf|x-amz-cf|x-forwarded)-.*|.*-policy|x-(powered-by|frame-options|xss-protection|content-type-options|cache.*|runtime))$|timing|-time$|trace|request-?id/;

/** The browser would judge a cookie's life by the real clock. */
function lasting(cookies: string): string {
  const isDeleted = (cookie: string): boolean =>
    /max-age=(0|-)/i.test(cookie) || Date.parse(/expires=([^;]*)/i.exec(cookie)?.[1] ?? "") < Date.now();
  const edit = (cookie: string): string =>
    cookie.replace(/;\s*(expires|max-age|domain)=[^;]*/gi, "") + (isDeleted(cookie) ? "; Max-Age=0" : "");
  return cookies.split("\n").map(edit).join("\n");
}

class Listener {
  readonly problems = new Set<string>();
  readonly #session: Session;
  readonly #run: RunningJob;

  constructor(session: Session, run: RunningJob) {
    [this.#session, this.#run] = [session, run];
  }

  async read(exchange: Exchange): Promise<HeardExchange[]> {
    if (exchange.frames) return this.#readSocket(exchange);
    const last = this.#lastOf(exchange);
    const answer = exchange.answeredBy === "server" ? await this.#answerOf(last) : undefined;
    if (isAnalytics(exchange.request) && (answer?.body.text.length ?? 0) <= RECEIPT_BYTES) return [];
    return [this.#heard(exchange, answer, last.answeredAt)];
  }

  #heard(exchange: Exchange, answer: Answer | undefined, answeredAt = Infinity): HeardExchange {
    const own =
      isEngineIo(exchange.request) && isMessage(exchange.request)
        ? { ...exchange, request: { ...exchange.request, url: asSocket(exchange.request).url } }
        : exchange;
    const request = toSent(own, this.#run.task, this.#session.mocks.makesAnonymous(exchange.request));
    const shift = Date.now() - performance.now();
    return { request, answer, sentAt: exchange.startedAt + shift, answeredAt: answeredAt + shift };
  }

  /** A redirect's next hop cannot be intercepted, so the first request gets the last answer. */
  #lastOf(exchange: Exchange): Exchange {
    const next = exchange.source?.redirectedTo();
    return next ? this.#lastOf(this.#session.network.log.of(next)) : exchange;
  }

  async #answerOf(exchange: Exchange): Promise<Answer | undefined> {
    const { request, status = 0, isOpen, error, response, onServer } = exchange;
    if (onServer?.client)
      return this.#lack(exchange, `the app's server sends it through ${onServer.client}, whose answers cannot be read`);
    // The page got the earlier answer again, from the browser's cache.
    if (status === 304) return undefined;
    const failure = error !== undefined && !isCancellation(error) ? error : undefined;
    if (status === 0) return { status, headers: {}, body: { text: "" }, error: failure, staysOpen: isOpen };
    const read = await within(BODY_TIMEOUT_MS, this.#bodyOf(exchange)).catch(() => undefined);
    const body = read === TIMED_OUT || !read ? Buffer.alloc(0) : read;
    const all = (await response?.allHeaders().catch(() => undefined)) ?? exchange.headers ?? {};
    const isStream = STREAM_TYPE.test(all["content-type"] ?? "");
    const mayBeEmpty = request.method === "HEAD" || status >= 204 || all["content-length"] === "0" || isStream;
    const isUnread =
      body.length === 0 && !mayBeEmpty && (read !== body || isOpen || error !== undefined || "content-length" in all);
    if (body.length > LIMITS.dataFileBytes)
      return this.#lack(exchange, `its answer is over the limit of ${LIMITS.dataFileBytes / 2 ** 20} MB`);
    const type = all["content-type"];
    const sent = response && type && !isStream ? asSent(body, type) : { body, type };
    const headers = Object.entries({ ...all, ...(sent.type && { "content-type": sent.type }) })
      .filter(([name]) => !PASSING_HEADER.test(name) && !name.startsWith(":"))
      .map(([name, value]) => [name, name === "set-cookie" ? lasting(value) : value] as const);
    const staysOpen = (isOpen || Boolean(error)) && (isStream || (isData(request) && isOpen && !all["content-length"]));
    return { status, headers: Object.fromEntries(headers), body: contentOf(sent.body), staysOpen, isUnread };
  }

  /** The browser keeps no body for a service worker, and does for the page that it hands the answer to. */
  async #bodyOf(exchange: Exchange): Promise<Buffer | undefined> {
    const { request, sender } = exchange;
    const isHandedOn = ({ request: { method, url, body }, response }: Exchange): boolean =>
      Boolean(response?.fromServiceWorker()) &&
      method === request.method &&
      url === request.url &&
      body === request.body;
    const handedOn = sender === "service worker" ? this.#session.network.log.exchanges.filter(isHandedOn) : [];
    const nearest = handedOn.findLast(({ startedAt }) => startedAt <= exchange.startedAt) ?? handedOn[0];
    let body: Buffer | undefined;
    for (const each of nearest ? [exchange, nearest] : [exchange]) {
      if (!body?.length) body = await each.body;
      if (!body?.length) body = await readBody(this.#session, each);
    }
    return body;
  }

  #readSocket(exchange: Exchange): HeardExchange[] {
    const { request, frames = [], status, startedAt } = exchange;
    const isDevServers = isDevServersSocket(request, this.#session.network.log.exchanges);
    if (frames.length >= MAX_FRAMES)
      this.problems.add(`Only the first ${MAX_FRAMES} messages of ${request.url} are kept.`);
    const plain = { status: 101, headers: {}, body: { text: "" } };
    if (status === undefined) return [this.#heard(exchange, { ...plain, status: 0, error: "failed" })];
    return turnsOf(request, isDevServers ? [] : frames).map(({ said, request: own, replies }) => {
      const at = said?.at ?? startedAt;
      return this.#heard(
        { ...exchange, request: own, binaryBody: said?.bytes, startedAt: at },
        { ...plain, messages: replies },
        at,
      );
    });
  }

  #lack({ request }: Exchange, reason: string): undefined {
    this.problems.add(`${nameRequest(request)} is not recorded, since ${reason}.`);
  }
}

/** A picture is the back end's if an answer names it, or if it lies beside the data. */
function isBackEnds({ request: { url } }: HeardExchange, data: HeardExchange[]): boolean {
  const folderOf = (address: string): string | undefined => /^\w+:\/\/[^/]*\/[^/?]*\//.exec(address)?.[0];
  const { origin, pathname } = new URL(url);
  const name = pathname.split("/").at(-1) ?? "";
  return data.some(
    ({ request, answer }) =>
      (request.url.startsWith(`${origin}/`) && (origin !== OWN_ORIGIN || folderOf(request.url) === folderOf(url))) ||
      (name.length >= 5 && [answer?.body, ...(answer?.messages ?? [])].some((content) => content?.text.includes(name))),
  );
}

export async function hear(session: Session, run: RunningJob): Promise<Heard> {
  const { network, context, server } = session;
  const { log } = network;
  const sources = new Sources(run.task);
  const isBehindData = ({ onServer }: Exchange): boolean =>
    log.exchanges.some(
      (each) =>
        !each.onServer && each.request.url === `${server?.origin}${onServer?.parent}` && sources.of(each) === "data",
    );
  const isWanted = (exchange: Exchange): boolean => {
    const { request, source, response, answeredBy, onServer } = exchange;
    // What a service worker fetches is a request of its own.
    if (sources.of(exchange) === "live" || source?.redirectedFrom() || response?.fromServiceWorker()) return false;
    if (answeredBy === "mock" || answeredBy === "scenario" || isToVendor(request) || request.type === "ping")
      return false;
    return !onServer || !isBehindData(exchange);
  };
  const isLate = (each: Exchange): boolean =>
    isWanted(each) &&
    !each.status &&
    !each.isHeld &&
    each.answeredBy === "server" &&
    !mayHang(each.request, false) &&
    !isEngineIo(each.request) &&
    performance.now() - each.startedAt < LATE_ANSWER_MS;
  for (const until = performance.now() + LATE_ANSWER_MS; performance.now() < until && [...log.open].some(isLate);)
    await sleep(20);

  const wanted = [...log.exchanges, ...network.unlogged].filter(isWanted);
  const isPoll = ({ request }: Exchange): boolean => isEngineIo(request) && !isMessage(request);
  const whole = [...wanted.filter((each) => !isPoll(each)), ...(await joinPolls(wanted.filter(isPoll)))];
  const listener = new Listener(session, run);
  const heard = await Promise.all(whole.map(async (exchange) => ({ exchange, parts: await listener.read(exchange) })));
  const data = heard.flatMap(({ exchange, parts }) => (sources.of(exchange) === "data" ? parts : []));
  // An asset that did not load may be there next time, and needs no answer to go without.
  const assets = heard.flatMap(({ exchange, parts }) =>
    parts.filter(
      (part) =>
        sources.of(exchange) === "asset" &&
        (part.answer?.status ?? 0) + Number(Boolean(part.answer?.error)) > 0 &&
        (!sources.isNear(exchange.request.url) || isBackEnds(part, data)),
    ),
  );
  const memory = await within(BODY_TIMEOUT_MS, network.remember());
  return {
    exchanges: [...data, ...assets].toSorted((a, b) => a.sentAt - b.sentAt),
    isHonest: network.isHonest,
    endedAt: Date.now(),
    cookies: await context.cookies().catch(() => []),
    credentials: wanted.flatMap(({ request }) => credentialsIn(request, run.task)),
    memory: memory === TIMED_OUT ? [] : memory,
    problems: [...listener.problems],
  };
}
