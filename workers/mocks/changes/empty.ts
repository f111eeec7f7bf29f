// Pure: the same result with nothing in its collections. Apart from those, only their own counts and cursors change.
import { isRecord } from "../../../src/shared/is-record.js";
import { stemsOf, wordsOf } from "../../../src/shared/words.js";
import { editFields, editItems } from "../codecs/codec.js";

const ID_KEY = /^(id|_id|uuid|slug)$/i;
const NAME_KEY = /^(name|title|username|email)$/i;
const OWN_NAME_KEY = /^(id|_id|uuid|slug|name|key)$/i;
const COUNTING = /^(count|total|totals|num|nb|size|length|unread|unseen|pages|hits|found)$/;
const COUNTED =
  /^(number|of|n|all|x|last|page|filtered|matched|matching|matches|available|results?|items?|records?|rows?|entries|elements|objects|docs|documents|data)$/;
const PAGING = /^(next|prev|previous|cursor|end|start|continuation)$/;
const PAGED = /^(page|token|url|link|uri|offset|key|id|marker)$/;
/** Holds the counts and cursors of the collection beside it. */
const PAGINATION = /^_?(meta|metadata|pagination|paging|page_?info|page|links|info|cursors?|stats|counts|totals?)$/i;
const COUNT_HEADER = /^(x-)?(wp-)?(pagination-)?total(-?(count|pages|items))?$/;
const MAX_DEPTH = 20;

/** `discount` and `totalPrice` are no counts, and `commentCount` is none of `orders`. */
function isCountOf(key: string, value: unknown, collections: string[]): boolean {
  if (!/^\d+$/.test(typeof value === "string" || typeof value === "number" ? String(value) : "")) return false;
  const words = wordsOf(key);
  const own = new Set(collections.flatMap(stemsOf));
  const isPageSize = words.includes("size") && !words.includes("total");
  const counts =
    words.some((word) => COUNTING.test(word)) ||
    words.join() === "last,page" ||
    (words[0] === "number" && words.length > 1);
  return (
    counts &&
    !isPageSize &&
    words.every((word) => COUNTING.test(word) || COUNTED.test(word) || stemsOf(word).every((stem) => own.has(stem)))
  );
}

function zeroLike(count: unknown): unknown {
  return typeof count === "string" ? "0" : 0;
}

function withoutPaging(value: unknown, key: string, collections: string[]): unknown {
  if (isCountOf(key, value, collections)) return zeroLike(value);
  const words = wordsOf(key);
  if (value === true)
    return /^(has,?|is,)?(next|more|prev|previous|truncated)(,(page|results|items))?$/.test(words.join())
      ? false
      : value;
  const isCursor =
    words.some((word) => PAGING.test(word) && word !== "start" && word !== "end") &&
    words.every((word) => PAGING.test(word) || PAGED.test(word));
  return isCursor && value !== "" && value !== false ? null : value;
}

interface Scope {
  /** The key under which the value stands. */
  name: string;
  isInRecord: boolean;
  depth: number;
  /** What the page's address calls its record. */
  pageNames: string[];
}

function isConnection(value: Record<string, unknown>): boolean {
  return Array.isArray(value.edges) || Array.isArray(value.nodes);
}

/** Records filed by an id or a name, as in `{ "a1": { … }, "b2": { … } }`. */
function isDictionary(value: Record<string, unknown>): boolean {
  const entries = Object.entries(value);
  const shapeOf = (item: unknown): string => (isRecord(item) ? Object.keys(item).toSorted().join() : "");
  const shape = shapeOf(entries[0]?.[1]);
  const isFiled = ([key, item]: [string, unknown]): boolean =>
    isRecord(item) &&
    (Object.values(item).includes(key) || (/[\d\s]/.test(key) && shapeOf(item) === shape && shape.includes(",")));
  return entries.length > 1 && entries.every(isFiled);
}

function isOneOf(item: unknown, names: string[]): item is Record<string, unknown> {
  return (
    isRecord(item) &&
    Object.entries(item).some(([key, field]) => OWN_NAME_KEY.test(key) && names.includes(field as string))
  );
}

/** The page is about this record, and would only say that it is missing. Its lists of records are the collections. */
function clearOwn(record: Record<string, unknown>, scope: Scope): Record<string, unknown> {
  return editFields(record, (child, name) =>
    Array.isArray(child) && child.some(isRecord) ? clear(child, { ...scope, name, depth: scope.depth + 1 }) : child,
  );
}

/** `["event", { … }]` has a meaning for each place, and is no collection. */
function isTuple(list: unknown[]): boolean {
  return (
    typeof list[0] !== "object" && list.length <= 5 && list.some((item) => typeof item === "object" && item !== null)
  );
}

/** Inside a single record only GraphQL connections are collections. Its other lists are part of the record. */
function clear(value: unknown, scope: Scope): unknown {
  const { name, isInRecord, depth, pageNames } = scope;
  if (depth > MAX_DEPTH) return value;
  if (Array.isArray(value)) {
    if (isTuple(value)) return editItems(value, (item) => clear(item, { ...scope, depth: depth + 1 }));
    if (!isInRecord && value.some((item) => isOneOf(item, pageNames)))
      return editItems(value, (item) => (isOneOf(item, pageNames) ? clearOwn(item, scope) : item));
    return isInRecord || value.length === 0 ? value : [];
  }
  if (!isRecord(value)) return value;
  if (!isInRecord && isDictionary(value)) return {};
  const keys = Object.keys(value);
  // The id of an RPC message names the call, not a record.
  const isEnvelope = depth === 0 && keys.some((key) => /^(jsonrpc|result|payload)$/.test(key));
  const isKept = !isConnection(value) && (isInRecord || (!isEnvelope && keys.some((key) => ID_KEY.test(key))));
  const isNamed = keys.some((key) => NAME_KEY.test(key));
  const cleared = editFields(value, (child, key) => {
    const isAttribute = Array.isArray(child) && (key === "errors" || (isNamed && !child.some(isRecord)));
    return isAttribute ? child : clear(child, { pageNames, name: key, isInRecord: isKept, depth: depth + 1 });
  });
  const emptied = keys.filter(
    (key) => cleared[key] !== value[key] && !(Array.isArray(cleared[key]) && cleared[key].length > 0),
  );
  if (isKept || emptied.length === 0) return cleared;
  const collections = [name, ...emptied];
  const reset = (child: unknown, key: string, level: number): unknown =>
    isRecord(child) && level < 2 && (PAGINATION.test(key) || key.endsWith("_aggregate") || key === "aggregate")
      ? editFields(child, (field, inner) => reset(field, key === "total" && inner === "value" ? key : inner, level + 1))
      : typeof child === "object"
        ? child
        : withoutPaging(child, key, collections);
  return editFields(cleared, (child, key) => reset(child, key, 0));
}

/** Gives the very same value if it has no collection to empty. `name` says what its top level holds. */
export function emptied(value: unknown, name = "", pageNames: string[] = []): unknown {
  return clear(value, { name, isInRecord: false, depth: 0, pageNames });
}

/** For a pushed message, which may bring back the counts of a collection that came another way. */
export function withoutCounts(value: unknown, keys: string[], depth = 0): unknown {
  if (depth > MAX_DEPTH) return value;
  if (Array.isArray(value)) return editItems(value, (item) => withoutCounts(item, keys, depth + 1));
  if (!isRecord(value) || (depth > 0 && Object.keys(value).some((key) => ID_KEY.test(key)))) return value;
  return editFields(value, (child, key) =>
    isCountOf(key, child, keys) ? zeroLike(child) : withoutCounts(child, keys, depth + 1),
  );
}

export function emptiedHeaders(headers: Record<string, string>): Record<string, string> {
  const entries = Object.entries(headers).flatMap(([name, value]): [string, string][] => {
    if (name === "content-range") return [[name, value.replace(/[\d*-]+\/[\d*]+$/, "0-0/0")]];
    return name === "link" ? [] : [[name, COUNT_HEADER.test(name) ? "0" : value]];
  });
  return Object.fromEntries(entries);
}

/** A list of particular records is asked for by whatever shows them, and that breaks if they are gone. */
export function isLookupById(url: string, input: string): boolean {
  const query = [...new URL(url).searchParams].filter(([name]) => name !== "input" && name !== "variables");
  const namesIds = (text: string): boolean => /"ids?"\s*:\s*\[/.test(text);
  return (
    namesIds(input) ||
    query.some(([name, value]) => /^(filter\[)?ids?(__?in)?\]?(\[.*\])?$/i.test(name) || namesIds(value))
  );
}
