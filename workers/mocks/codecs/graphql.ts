// By GET or POST, alone or in a batch, with the query's text or with the id of a persisted one.
import { parse, type OperationDefinitionNode } from "@0no-co/graphql.web";
import { isRecord } from "../../../src/shared/is-record.js";
import type { PageRequest } from "../../common/page-messages.js";
import {
  ANSWERS_IN_LIST,
  editFields,
  editItems,
  editJson,
  parseJson,
  type Access,
  type Call,
  type Codec,
  type Visitor,
} from "./codec.js";
import { plain } from "./plain.js";

/** A body with any other field is some record that has a query in it, such as a saved search. */
const REQUEST_FIELDS = ["query", "operationName", "variables", "extensions"];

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

/** Those that a server could run for this request. None unless its query parses. */
function operationsIn({ query, operationName }: Record<string, unknown>): OperationDefinitionNode[] {
  try {
    const { definitions } = parse(textOf(query) ?? "", { noLocation: true });
    const all = definitions.filter((definition) => definition.kind === "OperationDefinition");
    const named = all.filter(({ name }) => name && name.value === operationName);
    return named.length > 0 ? named : all;
  } catch {
    return [];
  }
}

/** Of one GraphQL request, as a body or a socket carries it. */
export function accessOfOperation(
  item: unknown,
  operations: OperationDefinitionNode[] = isRecord(item) ? operationsIn(item) : [],
): Access {
  if (operations.some(({ operation }) => String(operation) === "mutation")) return "write";
  const isPlain = isRecord(item) && Object.keys(item).every((field) => REQUEST_FIELDS.includes(field));
  return isPlain && operations.length > 0 ? "read" : "unknown";
}

function nameOf({ name, selectionSet }: OperationDefinitionNode): string | undefined {
  return name?.value ?? selectionSet.selections.find((selection) => selection.kind === "Field")?.name.value;
}

function callOf(item: unknown, { method, url, body }: PageRequest): Call | undefined {
  if (!isRecord(item)) return undefined;
  const operations = operationsIn(item);
  const id = persistedIdOf(item);
  const operation =
    textOf(item.operationName) ??
    textOf(item.fb_api_req_friendly_name) ??
    (operations[0] ? nameOf(operations[0]) : typeof id === "string" || typeof id === "number" ? String(id) : undefined);
  if (!operation && operations.length === 0) return undefined;
  const told = accessOfOperation(item, operations);
  // A server must refuse a mutation that comes by GET. Of a POST, it may run the query in the address or in the body.
  const isInDoubt = !body || new URL(url).searchParams.has("query");
  const access = told === "write" ? told : method === "GET" ? "read" : isInDoubt ? "unknown" : told;
  return { operation, access, input: textOf(item.variables) ?? JSON.stringify(item.variables ?? {}) };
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
  ...ANSWERS_IN_LIST,
  isBatch: (request) => Array.isArray(payloadOf(request)),

  split(request) {
    if (request.method !== "GET" && request.method !== "POST") return undefined;
    const calls = [payloadOf(request)].flat().map((item) => callOf(item, request));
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
