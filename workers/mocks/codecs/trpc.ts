// httpLink and httpBatchLink. The path names the procedures, and each answer is `{ result: { data } }` or `{ error }`.
import { unescape } from "node:querystring";
import { lookup } from "mrmime";
import { isRecord } from "../../../src/shared/is-record.js";
import type { PageRequest } from "../../common/page-messages.js";
import {
  accessOfMethod,
  ANSWERS_IN_LIST,
  editItems,
  editJson,
  parseJson,
  type Answer,
  type Codec,
  type Visitor,
} from "./codec.js";
import { plain } from "./plain.js";
import { editValue, packLike } from "./values.js";

const DOTTED_NAME = /^[a-z_$][\w$]*(\.[a-z_$][\w$]*)+$/i;
/** Beside those that have a media type. */
const FILE = /\.(ndjson|jsonl|data|php|aspx?|cgi|do|rsc|ejs|hbs|tm?pl|vue|po|ftl|pb|proto)$/i;
/** By HTTP status: tRPC's name and JSON-RPC code. */
const ERRORS: Record<number, [string, number]> = {
  400: ["BAD_REQUEST", -32600],
  401: ["UNAUTHORIZED", -32001],
  403: ["FORBIDDEN", -32003],
  404: ["NOT_FOUND", -32004],
  409: ["CONFLICT", -32009],
  422: ["UNPROCESSABLE_CONTENT", -32022],
  429: ["TOO_MANY_REQUESTS", -32029],
};

interface Packed {
  /** The path up to the procedures, with its last slash. */
  base: string;
  procedures: string[];
  inputs: unknown[];
  isBatch: boolean;
}

export function unpack({ url, body }: PageRequest): Packed {
  const { pathname, searchParams } = new URL(url);
  // A link may be set to join a procedure's parts with slashes.
  const base = /^.*?\/trpc\//.exec(pathname)?.[0] ?? pathname.replace(/[^/]*$/, "");
  const procedures = unescape(pathname.slice(base.length)).split(",");
  const isBatch = searchParams.get("batch") === "1";
  const input = parseJson(searchParams.get("input") ?? body);
  const inputs = procedures.map((_, index) => (!isBatch ? input : isRecord(input) ? input[index] : undefined));
  return { base, procedures, inputs, isBatch };
}

/** As the server would send it, before any transformer. */
export function envelopeOf({
  json,
  status,
}: Exclude<Answer, "hold">): { result: { data: unknown } } | { error: unknown } {
  if (status < 400) return { result: { data: json } };
  const [name, code] = ERRORS[status] ?? ["INTERNAL_SERVER_ERROR", -32603];
  const message = isRecord(json) && typeof json.message === "string" ? json.message : name;
  return { error: { message, code, data: { code: name, httpStatus: status } } };
}

/** As it travels. A call that neither a mock nor the server has answered fails as it would at a gateway. */
export function envelopeFor(answer: Answer | undefined, input: unknown): unknown {
  const envelope = envelopeOf(typeof answer === "object" ? answer : { json: undefined, status: 502 });
  return "error" in envelope
    ? { error: packLike(input, envelope.error) }
    : { result: { data: packLike(input, envelope.result.data) } };
}

export function reportError(error: unknown, call: number, visitor: Visitor): void {
  editValue(error, (shape) => {
    const status = isRecord(shape) && isRecord(shape.data) ? shape.data.httpStatus : undefined;
    visitor.failure?.(typeof status === "number" ? status : 500, call);
    return shape;
  });
}

export function visitEnvelope(envelope: unknown, call: number, visitor: Visitor): unknown {
  const edit = (packed: unknown): unknown => editValue(packed, (value) => visitor.result(value, call)) ?? packed;
  // Other APIs have dotted names too.
  if (!isRecord(envelope) || Object.keys(envelope).some((key) => !/^(result|error|id|jsonrpc)$/.test(key)))
    return edit(envelope);
  if (envelope.error) reportError(envelope.error, call, visitor);
  if (!isRecord(envelope.result) || !("data" in envelope.result)) return envelope.error ? envelope : edit(envelope);
  const data = edit(envelope.result.data);
  return data === envelope.result.data ? envelope : { ...envelope, result: { ...envelope.result, data } };
}

export const trpc: Codec = {
  ...ANSWERS_IN_LIST,
  isBatch: (request) => unpack(request).isBatch,

  split(request) {
    const { base, procedures, inputs, isBatch } = unpack(request);
    const [first = ""] = procedures;
    const isRead = request.method === "GET";
    const hasOnlyInput = [...new URL(request.url).searchParams.keys()].every((name) => name === "input");
    const isFile = FILE.test(first) || (lookup(first) !== undefined && !first.endsWith(".list"));
    const looksLikeOne = isRead && hasOnlyInput && DOTTED_NAME.test(first) && !isFile;
    if (!procedures.every((name) => /^[\w$./-]+$/.test(name)) || !(base.endsWith("/trpc/") || isBatch || looksLikeOne))
      return undefined;
    // With `methodOverride`, queries come by POST as well.
    return procedures.map((name, index) => ({
      operation: name.replaceAll("/", "."),
      access: accessOfMethod(request.method),
      input: JSON.stringify(inputs[index] ?? null),
      path: `${base}**`,
    }));
  },

  visit(text, request, visitor) {
    // httpSubscriptionLink sends server-sent events.
    if (request.type === "eventsource" || parseJson(text) === undefined) return plain.visit(text, request, visitor);
    const edit = (answer: unknown): unknown =>
      Array.isArray(answer) && unpack(request).isBatch
        ? editItems(answer, (envelope, call) => visitEnvelope(envelope, call, visitor))
        : visitEnvelope(answer, 0, visitor);
    return editJson(text, edit) ?? text;
  },

  narrow(request, kept) {
    const { base, procedures, inputs } = unpack(request);
    const url = new URL(request.url);
    url.pathname = base + kept.map((index) => procedures[index]).join();
    const input = JSON.stringify(Object.fromEntries(kept.map((index, place) => [place, inputs[index]])));
    if (url.searchParams.has("input")) url.searchParams.set("input", input);
    return { ...request, url: url.href, body: request.body && input };
  },

  join(request, answers, real) {
    const { inputs, isBatch } = unpack(request);
    const own = answers.filter((answer) => typeof answer === "object");
    if (request.type === "eventsource")
      return plain.join(
        request,
        own.map((answer) => ({ ...answer, json: packLike(inputs[0], answer.json) })),
        real,
      );
    const reals = [parseJson(real)].flat();
    const envelopes = answers.map(
      (answer, call) => (typeof answer === "object" ? undefined : reals.shift()) ?? envelopeFor(answer, inputs[call]),
    );
    const statuses = new Set(answers.map((answer) => (typeof answer === "object" ? answer.status : 200)));
    const [status = 200] = statuses;
    return { status: statuses.size > 1 ? 207 : status, body: JSON.stringify(isBatch ? envelopes : envelopes[0]) };
  },
};
