// By GET or POST, alone or in a batch, with the query's text or with the id of a persisted one.
import { isRecord } from "../../../src/shared/is-record.js";
import type { PageRequest } from "../../common/page-messages.js";
import { editFields, editItems, editJson, parseJson, type Call, type Codec, type Visitor } from "./codec.js";
import { plain } from "./plain.js";

const DEFINITION = /(?:^|\})\s*(query|mutation|subscription)\b\s*(\w+)?\s*[({@]/g;
const FIRST_FIELD = /(?:^|\b(?:query|mutation|subscription)\b[^{]*)\s*\{\s*(?:\w+\s*:\s*)?(\w+)/;

function payloadOf({ url, body, headers }: PageRequest): unknown {
  const type = headers["content-type"] ?? "";
  const form = body && type.includes("urlencoded") ? new URLSearchParams(body) : new URL(url).searchParams;
  return (
    parseJson(body) ?? (type.startsWith("application/graphql") && body ? { query: body } : Object.fromEntries(form))
  );
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value ? value : undefined;
}

function persistedIdOf({ extensions, doc_id, documentId, queryId, id, variables }: Record<string, unknown>): unknown {
  const parsed = parseJson(textOf(extensions)) ?? extensions;
  const hash = isRecord(parsed) && isRecord(parsed.persistedQuery) ? parsed.persistedQuery.sha256Hash : undefined;
  // Other APIs have parameters with these names too, but no variables.
  return hash ?? (variables === undefined ? undefined : (doc_id ?? documentId ?? queryId ?? id));
}

function callOf(item: unknown, method: string): Call | undefined {
  if (!isRecord(item)) return undefined;
  const text = (textOf(item.query) ?? "").replace(/"(?:\\.|[^"\\\n])*"|#.*/g, "");
  const given = textOf(item.operationName) ?? textOf(item.fb_api_req_friendly_name);
  const definitions = [...text.matchAll(DEFINITION)];
  const [, kind, name] = definitions.find((definition) => definition[2] === given) ?? definitions[0] ?? [];
  const input = textOf(item.variables) ?? JSON.stringify(item.variables ?? {});
  if (kind ?? /^\s*\{\s*\w/.test(text))
    return {
      operation: given ?? name ?? FIRST_FIELD.exec(text)?.[1],
      access: kind === "mutation" ? "write" : "read",
      input,
    };
  const id = persistedIdOf(item);
  const operation = given ?? (typeof id === "string" || typeof id === "number" ? String(id) : undefined);
  // Without its text, only the method tells: a server must refuse a mutation that comes by GET.
  return operation ? { operation, access: method === "GET" ? "read" : "unknown", input } : undefined;
}

/** GraphQL has no statuses, only customary codes. */
function statusOf(errors: string): number {
  if (/unauthenticated|unauthorized/i.test(errors)) return 401;
  if (/forbidden|permission/i.test(errors)) return 403;
  return /not[ _]?found/i.test(errors) ? 404 : 500;
}

function visitResponse(response: unknown, call: number, visitor: Visitor): unknown {
  if (!isRecord(response)) return response;
  const { data, errors } = response;
  if (errors && !(isRecord(data) && Object.values(data).some((field) => field !== null))) {
    visitor.failure?.(statusOf(JSON.stringify(errors)), call);
    return response;
  }
  return editFields(response, (value, key) => (key === "data" ? (visitor.result(value, call) ?? value) : value));
}

export const graphql: Codec = {
  split(request) {
    const calls = [payloadOf(request)].flat().map((item) => callOf(item, request.method));
    return calls.length > 0 && calls.every((call) => call !== undefined) ? calls : undefined;
  },

  visit(text, request, visitor) {
    // A subscription, or a query with deferred parts.
    if (parseJson(text) === undefined) return plain.visit(text, request, visitor);
    const edit = (answer: unknown): unknown =>
      Array.isArray(answer)
        ? editItems(answer, (response, call) => visitResponse(response, call, visitor))
        : visitResponse(answer, 0, visitor);
    return editJson(text, edit) ?? text;
  },

  narrow(request, kept) {
    const batch = [payloadOf(request)].flat();
    return { ...request, body: JSON.stringify(kept.map((index) => batch[index])) };
  },

  join(request, answers, real) {
    const own = answers.filter((answer) => typeof answer === "object");
    // A list is the answer to the whole batch.
    if (!Array.isArray(payloadOf(request)) || own.some(({ json }) => Array.isArray(json))) return undefined;
    const reals = [parseJson(real)].flat();
    const responses = answers.map((answer) => {
      if (typeof answer !== "object") return reals.shift() ?? { errors: [{ message: "The server did not answer." }] };
      const { json, status } = answer;
      const isResponse = isRecord(json) && ("errors" in json || status < 400);
      return isResponse ? json : { data: null, errors: [{ message: `Failed with status ${status}` }] };
    });
    const isAllFailed = own.length === answers.length && own.every(({ status }) => status >= 400);
    return { status: isAllFailed ? (own[0]?.status ?? 500) : 200, body: JSON.stringify(responses) };
  },
};
