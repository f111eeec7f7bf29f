// httpBatchStreamLink. The first line has a promise for each call, and each later line settles one promise:
// `[id, state, [[value], ...promises]]`, where a promise is `[key in the value, kind, id]`.
import { isRecord } from "../../../src/shared/is-record.js";
import { parseJson, type Codec, type Visitor } from "./codec.js";
import { editLines } from "./streams.js";
import { envelopeOf, reportError, trpc, unpack } from "./trpc.js";
import { editValue, packLike } from "./values.js";

type Encoded = [[unknown?], ...[key: unknown, kind: number, id: number][]];

/** Far above any id that the server gives. */
const FIRST_OWN_ID = 1_000_000;
const TYPE = "application/jsonl";

function lineEditor(visitor: Visitor): (line: unknown) => unknown {
  const promises = new Map<unknown, { call: number; isData: boolean }>();
  function note([, ...inner]: Encoded, call: number, isData: boolean): void {
    for (const [key, , id] of inner) promises.set(id, { call, isData: isData || key === "data" });
  }
  return (line) => {
    if (isRecord(line))
      for (const [call, encoded] of Object.entries(line)) note(encoded as Encoded, Number(call), false);
    const [id, state, encoded] = Array.isArray(line) ? (line as [number, number, unknown]) : [];
    const promise = promises.get(id);
    if (!promise) return line;
    const [[value] = [], ...inner] = Array.isArray(encoded) ? (encoded as Encoded) : [];
    const error = Array.isArray(encoded) ? !promise.isData && isRecord(value) && value.error : encoded;
    if (error) reportError(error, promise.call, visitor);
    note([[], ...inner], promise.call, promise.isData);
    if (!promise.isData || value === undefined) return line;
    const edited = visitor.result(value, promise.call) ?? value;
    return edited === value ? line : [id, state, [[edited], ...inner]];
  };
}

/** An answer that refuses the whole batch is plain JSON. */
function headOf(line: string | undefined): Record<string, unknown> {
  let head: unknown;
  editValue(parseJson(line), (value) => (head = value));
  return isRecord(head) && Object.values(head).every(Array.isArray) ? head : {};
}

/** Each call's promises get ids of their own, since two answers count theirs from 0. */
function mergeAnswers(texts: string[]): string {
  const heads: unknown[] = [];
  const lines = texts.flatMap((text, call) => {
    const [first, ...rest] = text.split(/(?<=\n)/);
    const move = ([value, ...inner]: Encoded): Encoded => [
      value,
      ...inner.map(([key, kind, id]): Encoded[1] => [key, kind, id * texts.length + call]),
    ];
    heads.push(move(headOf(first)[0] as Encoded));
    const moveLine = (line: unknown): unknown => {
      const [id, state, encoded] = line as [number, number, unknown];
      return [id * texts.length + call, state, Array.isArray(encoded) ? move(encoded as Encoded) : encoded];
    };
    return editLines(rest.join(""), (packed) => editValue(packed, moveLine));
  });
  return withHead(texts[0]?.split("\n")[0] ?? "", Object.fromEntries(heads.entries())) + lines.join("");
}

function withHead(line: string, head: unknown): string {
  return `${JSON.stringify(editValue(parseJson(line), () => head))}\n`;
}

function splitAnswer(text: string): string[] {
  const [first = "", ...rest] = text.split(/(?<=\n)/);
  return Object.values(headOf(first)).map((encoded) => {
    const ids = new Set((encoded as Encoded).slice(1).map((promise) => promise[2]));
    const keepOwn = (line: unknown): unknown => {
      const [id, , settled] = line as [number, number, unknown];
      if (!ids.has(id)) return undefined;
      for (const promise of Array.isArray(settled) ? (settled as Encoded).slice(1) : []) ids.add(promise[2]);
      return line;
    };
    return withHead(first, { 0: encoded }) + editLines(rest.join(""), (packed) => editValue(packed, keepOwn));
  });
}

export const trpcStream: Codec = {
  splitAnswer,
  mergeAnswers,
  isBatch: () => true,
  holdsCallsApart: true,
  narrow: (request, kept) => trpc.narrow(request, kept),

  split(request) {
    const { accept, "trpc-accept": trpcAccept } = request.headers;
    return (trpcAccept ?? accept) === TYPE && unpack(request).isBatch ? trpc.split(request) : undefined;
  },

  visit(text, request, visitor) {
    if (Object.keys(headOf(text.split("\n", 1)[0])).length === 0) return trpc.visit(text, request, visitor);
    const edit = lineEditor(visitor);
    return editLines(text, (line) => editValue(line, edit));
  },

  join(request, answers, real) {
    const { inputs } = unpack(request);
    const toLine = (value: unknown): string => `${JSON.stringify(packLike(inputs[0], value))}\n`;
    const [first, ...realLines] = real.split(/(?<=\n)/);
    const realPromises = Object.values(headOf(first));
    const lines: string[] = [];
    const head = answers.map((answer, call) => {
      if (!answer && realPromises.length > 0) return realPromises.shift();
      const [id, dataId] = [FIRST_OWN_ID + call * 2, FIRST_OWN_ID + call * 2 + 1];
      const envelope = answer === "hold" ? undefined : envelopeOf(answer ?? { json: undefined, status: 502 });
      if (envelope && "error" in envelope) lines.push(toLine([id, 0, [[envelope]]]));
      else if (envelope) {
        const resultId = dataId + FIRST_OWN_ID;
        lines.push(toLine([id, 0, [[{ result: 0 }], ["result", 0, resultId]]]));
        lines.push(toLine([resultId, 0, [[{ data: 0 }], ["data", 0, dataId]]]));
        lines.push(toLine([dataId, 0, [[envelope.result.data]]]));
      }
      return [[0], [null, 0, id]];
    });
    const body = [toLine(Object.fromEntries(head.entries())), ...lines, ...realLines].join("");
    return { status: 200, type: TYPE, body, staysOpen: answers.includes("hold") };
  },
};
