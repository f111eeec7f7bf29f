// Reads from the log what a page asked for, and what it got.
import { LIMITS } from "../../src/shared/limits.js";
import { TIMED_OUT, within } from "../../src/shared/time.js";
import { internalsOf } from "../driver/driver.js";
import { isData, isDevServersSocket } from "../network/kinds.js";
import { frameOf, type Exchange } from "../network/log.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";

const MAX_REQUESTS = 200;
const BODY_TIMEOUT_MS = 1000;
const NO_DATA_TYPE = /^(image|font|audio|video)\/|javascript|text\/css|wasm|\/pdf/;

/** An exchange with its answer as text. */
export interface ReadExchange extends Partial<Pick<Exchange, "isOpen" | "startedAt" | "answeredAt" | "onServer">> {
  request: Exchange["request"];
  /** Undefined if it got no answer. */
  status: number | undefined;
  type: string;
  /** Its whole body, or each message of a socket. */
  texts: string[];
  isTooLarge?: boolean;
}

export function isAsset({ type }: Pick<ReadExchange, "type">): boolean {
  return NO_DATA_TYPE.test(type);
}

/** As much as has come. */
export async function readBody({ runtime, driver }: Session, exchange: Exchange): Promise<Buffer | undefined> {
  const { request, response, isOpen, error } = exchange;
  if (!response) return exchange.body;
  const { bodies } = internalsOf(driver);
  const copied = (isOpen || error) && (await runtime.call("readCopiedStream", request.url));
  if (copied) return Buffer.from(copied);
  return (isOpen ? bodies.readSoFar(request) : response.body().catch(() => bodies.read(request))).catch(
    () => undefined,
  );
}

/** `last` is where the request's redirects led. */
async function readExchange(session: Session, { request, startedAt }: Exchange, last: Exchange): Promise<ReadExchange> {
  const { answeredAt, isOpen, staysOpen = false, onServer, frames, source } = last;
  const status = onServer?.client ? 200 : last.status;
  const type = last.headers?.["content-type"] ?? "";
  // The server's fetches are not on the page's clock.
  const read = {
    request,
    status,
    type,
    onServer,
    ...(!onServer && { startedAt, answeredAt, isOpen: staysOpen || (isOpen && !!status) }),
  };
  if (frames) return { ...read, texts: frames.flatMap(({ isSent, text }) => (isSent ? [] : text)) };
  if (!status || isAsset(read)) return { ...read, texts: [] };
  const body = await readBody(session, last);
  if (body && body.length <= LIMITS.dataFileBytes) return { ...read, texts: [new TextDecoder().decode(body)] };
  const size = body?.length ?? (isOpen ? 0 : (await source?.sizes().catch(() => undefined))?.responseBodySize);
  return { ...read, texts: [], isTooLarge: type.includes("json") && Boolean(size) };
}

export function readExchanges(session: Session): Promise<ReadExchange[]> {
  const { log } = session.network;
  const isWanted = (exchange: Exchange): boolean => {
    const { request, sender, source, onServer, frames } = exchange;
    if (onServer) return onServer.isForPage || onServer.obstacle !== undefined;
    if (sender !== "app" || !log.isCurrent(exchange) || source?.redirectedFrom()) return false;
    if (frames) return !isDevServersSocket(request, log.exchanges);
    return request.url.startsWith("http") && (isData(request) || request.type === "eventsource");
  };
  const lastOf = (exchange: Exchange): Exchange => {
    const next = exchange.source?.redirectedTo();
    return next ? lastOf(log.of(next)) : exchange;
  };
  const wanted = log.exchanges.filter(isWanted).slice(0, MAX_REQUESTS);
  return Promise.all(wanted.map((exchange) => readExchange(session, exchange, lastOf(exchange))));
}

/** As the server sent it. A document that is still streaming gives nothing. */
export async function readHtml({ network, page }: Session): Promise<string> {
  const top = network.log.exchanges.findLast(
    (exchange) => exchange.response && exchange.request.type === "document" && frameOf(exchange) === page.mainFrame(),
  );
  const html = await within(BODY_TIMEOUT_MS, top?.response?.text().catch(() => "") ?? Promise.resolve(""));
  return html === TIMED_OUT ? "" : html;
}

/** Hands the run what the server answered to this visit's possible writes. */
export async function keepMemory(session: Session, { notes }: RunningJob): Promise<void> {
  const { network } = session;
  const memory = await within(
    BODY_TIMEOUT_MS * 5,
    network.remember((open) => readBody(session, open).catch(() => undefined)),
  );
  if (memory !== TIMED_OUT) notes.memory = memory;
}
