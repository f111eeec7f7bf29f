// Pure: finds the answer that an honest visit got to the same request.
import { unescape } from "node:querystring";
import type { Asked, Remembered } from "../../src/protocol/memory.js";
import { isRecord } from "../../src/shared/is-record.js";
import type { PageRequest } from "../common/page-messages.js";
import { operationsOf } from "../mocks/codecs/all.js";
import { parseJson } from "../mocks/codecs/codec.js";

/** ISO 8601, or seconds or milliseconds since 1970. */
const TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:\d\d)?|\b[12]\d{9}(?:\d{3})?\b(?:\.\d+)?/g;
/** "Now" differs between two visits by less. A date that a user has picked differs by more. */
const SAME_TIME_MS = 3_600_000;
/** A UUID, or another run of letters and digits that nobody chose. */
const RANDOM = /\b(?=[\w-]{0,64}\d)(?=[\w-]{0,64}[a-z])[\w-]{8,}|\b0\.\d{8,}/gi;

/** `basePath` is left out, so that two deployments ask alike. */
export function askedIn(request: PageRequest, basePath: string): Asked {
  const { pathname, search } = new URL(request.url);
  const { method, headers, body = "" } = request;
  const path = pathname.startsWith(`${basePath}/`) ? pathname.slice(basePath.length) : pathname;
  const boundary = /boundary="?([^";]+)/.exec(headers["content-type"] ?? "")?.[1];
  const calls = jsonRpcIn(body);
  const content =
    calls.length > 0
      ? JSON.stringify(calls.map(({ id: _id, ...call }) => call))
      : boundary
        ? body.replaceAll(boundary, "")
        : body;
  // A socket's query holds the id of its connection.
  const input = request.type === "websocket" ? body : `${search} ${content}`;
  return {
    key: [method, path, ...operationsOf(request), headers["next-action"]].join(" "),
    input,
    ids: calls.map(({ id }) => id),
  };
}

function jsonRpcIn(text: string): Record<string, unknown>[] {
  return text.includes('"jsonrpc"') ? [parseJson(text)].flat().filter(isRecord) : [];
}

/** A JSON-RPC client takes only an answer that has its call's id. */
export function bodyFor({ ids }: Asked, remembered: Remembered): Buffer {
  const bytes = Buffer.from(remembered.body);
  const answers = ids.length > 0 ? jsonRpcIn(bytes.toString()) : [];
  if (answers.length === 0) return bytes;
  const renamed = answers.map((answer) => ({ ...answer, id: ids[remembered.ids.indexOf(answer.id)] ?? answer.id }));
  return Buffer.from(JSON.stringify(bytes.toString().trimStart().startsWith("[") ? renamed : renamed[0]));
}

interface Parts {
  text: string;
  times: number[];
  /** Each with the one before it, so that a value counts only under its own name. */
  pairs: Set<string>;
}

const known = new WeakMap<Asked, Parts>();

function partsOf(asked: Asked): Parts {
  const cached = known.get(asked);
  if (cached) return cached;
  const times: number[] = [];
  const text = unescape(asked.input).replace(TIME, (time) => {
    times.push(time.includes("T") ? Date.parse(time) : Number(time) * (Number(time) < 1e10 ? 1000 : 1));
    return "(time)";
  });
  const words = text.split(/[\s"&=?,:{}[\]]+/);
  const parts = { text, times, pairs: new Set(words.map((word, index) => `${words[index - 1]} ${word}`)) };
  known.set(asked, parts);
  return parts;
}

/** 0 for the same request, made a little later. */
function distance(a: Asked, b: Asked): number {
  const [first, second] = [partsOf(a), partsOf(b)];
  const otherTimes = first.times.filter((time, index) => !(Math.abs(time - (second.times[index] ?? 0)) < SAME_TIME_MS));
  const shared = [...first.pairs].filter((pair) => second.pairs.has(pair)).length;
  const otherWords = first.pairs.size + second.pairs.size - 2 * shared + Number(first.text !== second.text);
  return otherWords + otherTimes.length / (first.times.length + 1);
}

/**
 * Takes the nearest query and body, since these hold times, cursors and ids. Repeats are answered in order, and the
 * last one again. `earlier` are the requests that this visit has made before. `isExact` is for a socket, whose
 * messages all share one address. `isSame` says that nothing differs but the time and what looks random.
 */
export function recall(
  memory: Remembered[],
  asked: Asked,
  { earlier, hasActed, isExact }: { earlier: Asked[]; hasActed: boolean; isExact: boolean },
): { answer: Remembered; isSame: boolean } | undefined {
  const candidates = memory.filter(({ key }) => key === asked.key);
  const before = earlier.filter(({ key }) => key === asked.key);
  const distances = candidates.map((candidate) => distance(asked, candidate));
  const least = Math.min(...distances);
  const nearest = candidates.filter((_, index) => distances[index] === least);
  const repeats = before.filter((each) => distance(asked, each) === 0).length;
  const answer = nearest[Math.min(repeats, nearest.length - 1)];
  // Once the load has had its answers, another body is another question, such as a search or the next page.
  const isNew = least > 0 && (isExact || (hasActed && before.length >= candidates.length));
  if (!answer || isNew) return undefined;
  const [own, theirs] = [asked, answer].map((each) => partsOf(each).text.replace(RANDOM, ""));
  return { answer, isSame: own === theirs && Number.isInteger(least) };
}
