// Pure: the numbers that a server works out over a collection, and what they read when it has no items.
import { isRecord } from "../../../src/shared/is-record.js";
import { wordsOf } from "../../../src/shared/words.js";
import { editFields, editItems } from "../codecs/codec.js";
import { editLeaves } from "./leaves.js";

export const ID_KEY = /^(id|_id|uuid|slug)$/i;
const MAX_DEPTH = 4;
/** Among more numbers, one is likely to equal the length of a list by chance. */
const MAX_FIGURES = 12;
/** Seconds or milliseconds since 1970, from 2001 to 2100. */
const TIMESTAMP = /^[1-3]\d{9}(\d{3}|\.\d+)?$/;
const YEAR = /^(19[7-9]|20\d)\d$/;
/** SQL's aggregate functions. Query layers name a result after its function, whatever language the app is in. */
const FUNCTION = /^(count|sum|avg|min|max)$/;
/** What a protocol notes about a row, such as `@odata.id` and `__typename`. */
const ANNOTATION = /@|^__/;

/** Drivers send large and exact numbers as text. */
export function isFigure(value: unknown): value is number | string {
  return typeof value === "number" || (typeof value === "string" && /^-?\d+(\.\d+)?$/.test(value));
}

export function zeroLike(figure: unknown): unknown {
  return typeof figure === "string" ? "0" : 0;
}

/** "sum" for `sum`, `_sum`, `SUM(price)` and `price_sum`. */
export function functionOf(key: string): string | undefined {
  return wordsOf(key).find((word) => FUNCTION.test(word));
}

/** What is no number is the least or the greatest of some text or date, and there is none of nothing. */
export function zeroed(value: unknown, depth = 0): unknown {
  if (isFigure(value)) return Number(value) === 0 ? value : zeroLike(value);
  if (typeof value === "string") return null;
  if (depth > MAX_DEPTH) return value;
  if (Array.isArray(value)) return editItems(value, (item) => zeroed(item, depth + 1));
  if (!isRecord(value)) return value;
  return editFields(value, (child, key) => (ANNOTATION.test(key) ? child : zeroed(child, depth + 1)));
}

/** It says which record or which period its row is about. */
function isLabel(key: string, value: unknown): boolean {
  return ID_KEY.test(wordsOf(key).at(-1) ?? "") || (isFigure(value) && TIMESTAMP.test(String(value)));
}

/** `outer` is the function that the value stands under, as `id` does in `{ count: { id: 2 } }`. */
function isMeasured(value: unknown, outer: string | undefined, depth = 0): boolean {
  if (!isRecord(value))
    return isFigure(value) || value === null || (typeof value === "string" && (outer === "min" || outer === "max"));
  const fields = Object.entries(value).filter(([key]) => !ANNOTATION.test(key));
  const isMeasure = ([key, child]: [string, unknown]): boolean => {
    const applied = outer ?? functionOf(key);
    const isYear = fields.length > 1 && isFigure(child) && YEAR.test(String(child));
    return (applied !== undefined || !(isYear || isLabel(key, child))) && isMeasured(child, applied, depth + 1);
  };
  return depth <= MAX_DEPTH && fields.length > 0 && fields.every(isMeasure);
}

/**
 * Whether a list is the one row of an aggregate, which a database gives even for an empty table. Such a row has only
 * numbers, and nothing that tells it from another row. `columns` names the cells of a row that is itself a list.
 */
export function isAggregate(list: unknown[], columns?: string[]): boolean {
  const [row] = list;
  if (list.length !== 1) return false;
  if (!Array.isArray(row)) return isRecord(row) && isMeasured(row, undefined);
  if (!columns) return row.length === 1 && isFigure(row[0]);
  return isMeasured(Object.fromEntries(columns.map((name, index) => [name, row[index]])), undefined);
}

/** Whether an answer only measures something, and so is no record: numbers, with at most a word such as "ok". */
export function isTally(value: unknown): boolean {
  const leaves: [path: string, leaf: string | number][] = [];
  editLeaves(value, (leaf, { path }) => (leaves.push([path, leaf]), leaf));
  const figures = leaves.filter(([, leaf]) => isFigure(leaf));
  const words = leaves.filter(([path, leaf]) => !isFigure(leaf) && !path.includes(".__"));
  const isId = (path: string): boolean => ID_KEY.test(path.split(".").at(-1) ?? "") && !functionOf(path);
  return (
    figures.length > 0 && figures.length <= MAX_FIGURES && words.length <= 1 && !leaves.some(([path]) => isId(path))
  );
}
