// Pure: the same result with nothing in its collections. Apart from those, only their own counts and cursors change.
import { isRecord } from "../../../src/shared/is-record.js";
import { editFields, editItems } from "../codecs/codec.js";
import { withPagingReset } from "./counts.js";
import { dialectOf } from "./dialects/all.js";
import type { Dialect } from "./dialects/dialect.js";
import { ID_KEY, isAggregate, zeroed } from "./figures.js";
import { zeroedSample } from "./prometheus.js";
import { tableOf } from "./tables.js";

const NAME_KEY = /^(name|title|username|email)$/i;
const OWN_NAME_KEY = /^(id|_id|uuid|slug|name|key)$/i;
const MAX_DEPTH = 20;

interface Scope {
  /** The key under which the value stands. */
  name: string;
  isInRecord: boolean;
  depth: number;
  /** What the page's address calls its record. */
  pageNames: string[];
  /** What the cells of its rows are called, if it is a table's. */
  columns?: string[] | undefined;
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

/** The keys under which `after` has lost the items that `before` had, with the number of those. */
export function lostItems(before: unknown, after: unknown, key: string): { key: string; size: number }[] {
  if (before === after || typeof before !== "object" || !before || typeof after !== "object" || !after) return [];
  if (Object.keys(after).length === 0) return [{ key, size: Object.keys(before).length }];
  // A list that is only shorter has lost links to other pages, and no items.
  if (Array.isArray(before) && before.length !== (after as unknown[]).length) return [];
  return Object.entries(before).flatMap(([name, child]) => lostItems(child, Reflect.get(after, name), name));
}

function clearList(list: unknown[], scope: Scope): unknown {
  const { isInRecord, depth, pageNames, columns } = scope;
  if (isTuple(list)) return editItems(list, (item) => clear(item, { ...scope, depth: depth + 1 }));
  if (isInRecord || list.length === 0) return list;
  if (list.some((item) => isOneOf(item, pageNames)))
    return editItems(list, (item) => (isOneOf(item, pageNames) ? clearOwn(item, scope) : item));
  return isAggregate(list, columns) ? zeroed(list) : [];
}

/** The dialect says where the items are, so its other lists, such as links and sort orders, stay. */
function clearDocument(document: Record<string, unknown>, dialect: Dialect, scope: Scope): unknown {
  const key = dialect.itemsKeyOf(document);
  if (!key) return document;
  const items = clear(document[key], { ...scope, name: key, depth: scope.depth + 1 });
  if (items === document[key]) return document;
  const cleared = { ...document, [key]: items };
  const lost = lostItems(document[key], items, key).map((collection) => collection.key);
  if (lost.length === 0 || (Array.isArray(items) && items.length > 0)) return cleared;
  return dialect.settle(withPagingReset(cleared, [scope.name, ...lost]));
}

/** Inside a single record only GraphQL connections are collections. Its other lists are part of the record. */
function clearFields(value: Record<string, unknown>, { name, isInRecord, depth, pageNames }: Scope): unknown {
  const keys = Object.keys(value);
  // The id of an RPC message names the call, not a record.
  const isEnvelope = depth === 0 && keys.some((key) => /^(jsonrpc|result|payload)$/.test(key));
  const isKept = !isConnection(value) && (isInRecord || (!isEnvelope && keys.some((key) => ID_KEY.test(key))));
  const isNamed = keys.some((key) => NAME_KEY.test(key));
  const { header, columns } = tableOf(value) ?? {};
  const cleared = editFields(value, (child, key) => {
    const isAttribute =
      Array.isArray(child) && (key === "errors" || key === header || (isNamed && !child.some(isRecord)));
    return isAttribute ? child : clear(child, { pageNames, columns, name: key, isInRecord: isKept, depth: depth + 1 });
  });
  const emptied = keys.filter(
    (key) => cleared[key] !== value[key] && !(Array.isArray(cleared[key]) && cleared[key].length > 0),
  );
  if (isKept || emptied.length === 0) return cleared;
  // A dialect has had the last word on its own document.
  const settled = emptied.filter((key) => isRecord(value[key]) && dialectOf(value[key]));
  return editFields(withPagingReset(cleared, [name, ...emptied]), (child, key) =>
    settled.includes(key) ? cleared[key] : child,
  );
}

function clear(value: unknown, scope: Scope): unknown {
  if (scope.depth > MAX_DEPTH) return value;
  if (Array.isArray(value)) return clearList(value, scope);
  if (!isRecord(value)) return value;
  if (scope.isInRecord) return clearFields(value, scope);
  const dialect = dialectOf(value);
  if (dialect) return clearDocument(value, dialect, scope);
  return zeroedSample(value) ?? (isDictionary(value) ? {} : clearFields(value, scope));
}

/** Gives the very same value if it has no collection to empty. `name` says what its top level holds. */
export function emptied(value: unknown, name = "", pageNames: string[] = []): unknown {
  return clear(value, { name, isInRecord: false, depth: 0, pageNames });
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
