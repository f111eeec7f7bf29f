// Makes a memory of a log.
import type { Remembered } from "../../src/protocol/memory.js";
import { holdsCredential } from "../../src/report/redact.js";
import { LIMITS } from "../../src/shared/limits.js";
import { SEND_MESSAGE } from "../common/page-messages.js";
import type { Exchange } from "./log.js";
import { askedIn } from "./memory.js";

/** They describe one transfer, or the origin that asked. */
const PASSING_HEADER = /^(content-(length|encoding)|transfer-encoding|connection|keep-alive|date|access-control-.*)$/;
const BROWSERS_HEADER = /^(accept.*|content-type|user-agent|sec-.*|referer|origin)$/;
/** A shorter value is in an answer by chance. */
const LEAST_SECRET_LENGTH = 8;

/** Whatever the page sends in a header of its own may be a key. */
function keysSentIn(exchanges: Exchange[]): string[] {
  const values = exchanges
    .flatMap(({ request }) => Object.entries(request.headers))
    .flatMap(([name, value]) => (BROWSERS_HEADER.test(name) ? [] : value.replace(/^\w+ /, "")));
  return [...new Set(values)].filter((value) => value.length >= LEAST_SECRET_LENGTH);
}

type Answer = Omit<Remembered, "isSecret">;

function answersOnSocket({ request, frames = [] }: Exchange, basePath: string): Answer[] {
  return frames.flatMap(({ isSent, text }, index) => {
    if (!isSent) return [];
    const later = frames.slice(index + 1);
    const end = later.findIndex((frame) => frame.isSent);
    const body = Buffer.from(JSON.stringify(later.slice(0, end < 0 ? undefined : end).map((frame) => frame.text)));
    return { ...askedIn({ ...request, method: SEND_MESSAGE, body: text }, basePath), status: 200, headers: {}, body };
  });
}

async function answersIn(exchange: Exchange, basePath: string): Promise<Answer[]> {
  const { request, status, response, frames, isOpen, miss } = exchange;
  if (frames) return answersOnSocket(exchange, basePath);
  if (isOpen && !status)
    return [{ ...askedIn(request, basePath), status: 0, headers: {}, body: Buffer.alloc(0), miss }];
  const body = await exchange.body;
  if (!body || !status) return [];
  // Only these have the cookies, which a session's renewal sets.
  const all = (await response?.allHeaders().catch(() => undefined)) ?? exchange.headers ?? {};
  const headers = Object.fromEntries(Object.entries(all).filter(([name]) => !PASSING_HEADER.test(name)));
  return [{ ...askedIn(request, basePath), status, headers, body }];
}

/** Of `wanted`, as much as fits the limits. */
export async function remember(wanted: Exchange[], all: Exchange[], basePath: string): Promise<Remembered[]> {
  const reading = wanted.slice(0, LIMITS.rememberedAnswers).map((exchange) => answersIn(exchange, basePath));
  const keys = keysSentIn(all);
  let bytes = 0;
  return (await Promise.all(reading))
    .flat()
    .filter(({ body, input }) => (bytes += body.length + input.length) <= LIMITS.dataFileBytes)
    .map((answer) => {
      const text = new TextDecoder().decode(answer.body);
      return { ...answer, isSecret: holdsCredential(text) || keys.some((key) => text.includes(key)) };
    });
}
