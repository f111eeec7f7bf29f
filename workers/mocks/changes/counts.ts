// Pure: the counts and cursors of an API that follows no known dialect, where only their names tell them.
import { isRecord } from "../../../src/shared/is-record.js";
import { stemsOf, wordsOf } from "../../../src/shared/words.js";
import { editFields, editItems } from "../codecs/codec.js";
import { functionOf, ID_KEY, isAggregate, isFigure, zeroed, zeroLike } from "./figures.js";
import { zeroedSample } from "./prometheus.js";
import { tableOf } from "./tables.js";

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
  if (!isFigure(value) || !/^\d+$/.test(String(value))) return false;
  const words = wordsOf(key);
  const own = new Set(collections.flatMap(stemsOf));
  const isPageSize = words.includes("size") && !words.includes("total");
  const counts = words.some((word) => COUNTING.test(word)) || (words[0] === "number" && words.length > 1);
  return (
    counts &&
    !isPageSize &&
    words.every((word) => COUNTING.test(word) || COUNTED.test(word) || stemsOf(word).every((stem) => own.has(stem)))
  );
}

function isLastPage(key: string): boolean {
  return wordsOf(key).join() === "last,page";
}

/** As in `sum: 30` and `_max: { price: 9 }`. A bare `max` is more often a limit. */
function isFunctionResult(key: string, value: unknown): boolean {
  const applied = wordsOf(key).length === 1 ? functionOf(key) : undefined;
  if (isRecord(value)) return applied !== undefined && isAggregate([{ [key]: value }]);
  return isFigure(value) && (applied === "sum" || applied === "avg");
}

function withoutPaging(value: unknown, key: string, collections: string[]): unknown {
  // No items still make one page.
  if (isLastPage(key) && typeof value === "number") return Math.min(value, 1);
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

/** Resets what stands beside these collections, which have just lost their items. */
export function withPagingReset(
  record: Record<string, unknown>,
  collections: string[],
  outer = "",
  level = 0,
): Record<string, unknown> {
  const isPaginator = Object.keys(record).some(isLastPage);
  return editFields(record, (child, key) => {
    if (isFunctionResult(key, child)) return zeroed(child);
    if (isPaginator && (key === "from" || key === "to") && typeof child === "number") return null;
    if (typeof child !== "object")
      return withoutPaging(child, outer === "total" && key === "value" ? outer : key, collections);
    const holdsPaging = PAGINATION.test(key) || /(^|_)aggregate$/.test(key);
    return isRecord(child) && level < 2 && holdsPaging ? withPagingReset(child, collections, key, level + 1) : child;
  });
}

/** For an answer or a pushed message that may count collections which came another way. */
export function withoutCounts(value: unknown, collections: string[], depth = 0, columns?: string[]): unknown {
  if (depth > MAX_DEPTH) return value;
  if (Array.isArray(value))
    return isAggregate(value, columns)
      ? zeroed(value)
      : editItems(value, (item) => withoutCounts(item, collections, depth + 1));
  if (!isRecord(value) || (depth > 0 && Object.keys(value).some((key) => ID_KEY.test(key)))) return value;
  const measured = zeroedSample(value);
  if (measured) return measured;
  const table = tableOf(value);
  return editFields(value, (child, key) => {
    if (key === table?.header) return child;
    if (isCountOf(key, child, collections) || isFunctionResult(key, child)) return zeroed(child);
    return withoutCounts(child, collections, depth + 1, table?.columns);
  });
}

export function emptiedHeaders(headers: Record<string, string>): Record<string, string> {
  const entries = Object.entries(headers).flatMap(([name, value]): [string, string][] => {
    // The range 0-0 would be one item. A total that was not asked for stays unknown.
    if (name === "content-range") return [[name, value.replace(/[\d*-]+\//, "*/").replace(/\d+$/, "0")]];
    return name === "link" ? [] : [[name, COUNT_HEADER.test(name) ? "0" : value]];
  });
  return Object.fromEntries(entries);
}
