// Pure: the same response with nothing in its collections.
import { isRecord } from "../../src/shared/is-record.js";

const ID_KEY = /^(id|_id|uuid|slug)$/i;
const NAME_KEY = /^(name|title|username|email)$/i;
const COUNT_KEY = /^(num_?(found|results|pages)|nb(hits|pages)|pages|last_?page)$|total|count$/i;
const MORE_KEY = /^has_?(next|more|prev)/i;
const NEXT_KEY = /^(next|prev)|cursor$/i;
const COUNT_HEADER = /^(x-)?(wp-)?(pagination-)?total(-?(count|pages|items))?$/;
const MAX_DEPTH = 20;

function isConnection(value: Record<string, unknown>): boolean {
  return Array.isArray(value.edges) || Array.isArray(value.nodes);
}

/** Inside a single record only GraphQL connections are collections. Its other lists are part of the record. */
function clear(value: unknown, isInRecord: boolean, depth: number): unknown {
  if (Array.isArray(value)) return isInRecord ? value : [];
  if (!isRecord(value) || depth > MAX_DEPTH) return value;
  const keys = Object.keys(value);
  const isKept = !isConnection(value) && (isInRecord || keys.some((key) => ID_KEY.test(key)));
  const isNamed = keys.some((key) => NAME_KEY.test(key));
  const entries = Object.entries(value).map(([key, child]): [string, unknown] => {
    if (Array.isArray(child) && (key === "errors" || (isNamed && !child.some(isRecord)))) return [key, child];
    if (isKept || typeof child === "object") return [key, clear(child, isKept, depth + 1)];
    if (COUNT_KEY.test(key) && /^"?[\d.]+"?$/.test(JSON.stringify(child)))
      return [key, typeof child === "string" ? "0" : 0];
    if (MORE_KEY.test(key) && child === true) return [key, false];
    return [key, NEXT_KEY.test(key) && typeof child !== "boolean" ? null : child];
  });
  return Object.fromEntries(entries);
}

function countItems(value: unknown, depth = 0): number {
  if (Array.isArray(value)) return value.length;
  return isRecord(value) && depth <= MAX_DEPTH
    ? Object.values(value).reduce<number>((sum, child) => sum + countItems(child, depth + 1), 0)
    : 0;
}

/** A batch of GraphQL or tRPC results is a list of envelopes, not of records. */
function isBatch(payload: unknown): payload is unknown[] {
  const isEnvelope = (item: unknown): boolean =>
    isRecord(item) && Object.keys(item).every((key) => /^(data|result|errors?|extensions)$/.test(key));
  return Array.isArray(payload) && payload.length > 0 && payload.every(isEnvelope);
}

/** Gives nothing if there is no list to empty. */
export function emptied(payload: unknown): unknown {
  if (isBatch(payload)) {
    const parts = payload.map(emptied);
    return parts.some((part) => part !== undefined) ? parts.map((part, index) => part ?? payload[index]) : undefined;
  }
  const result = clear(payload, false, 0);
  return countItems(result) < countItems(payload) ? result : undefined;
}

export function emptiedHeaders(headers: Record<string, string>): Record<string, string> {
  const entries = Object.entries(headers).flatMap(([name, value]): [string, string][] => {
    if (name === "content-range") return [[name, value.replace(/[\d*-]+\/[\d*]+$/, "0-0/0")]];
    return name === "link" ? [] : [[name, COUNT_HEADER.test(name) ? "0" : value]];
  });
  return Object.fromEntries(entries);
}

/** A list of particular records is asked for by whatever shows them, and that breaks if they are gone. */
export function isLookupById({ url, body = "" }: { url: string; body: string | undefined }): boolean {
  const query = [...new URL(url).searchParams];
  const namesIds = (text: string): boolean => /"ids"\s*:\s*\[|"id"\s*:\s*\[/.test(text);
  return (
    namesIds(body) ||
    query.some(([name, value]) => /^(filter\[)?ids?(__?in)?\]?(\[.*\])?$/i.test(name) || namesIds(value))
  );
}
