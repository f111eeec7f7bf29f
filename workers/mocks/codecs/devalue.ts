// A table of values. Its first entry is the root, and objects and lists hold the indexes of their members.
import { isRecord } from "../../../src/shared/is-record.js";
import type { Serializer } from "./serializer.js";

/** These hold their content inline, or in a way that no change needs to see. */
const SEALED = /^(Date|RegExp|BigInt|Object|Map|URL|URLSearchParams|DataView|ArrayBuffer|\w+Array|Temporal\.\w+)$/;
const LOWEST_CONSTANT = -7;
const MAX_DEPTH = 100;

/** Where an entry keeps the indexes of its members, by their keys. A wrapper, such as Vue's Ref, has the key "". */
function slotsOf(entry: unknown): [key: string, slot: string | number][] | undefined {
  if (isRecord(entry)) return Object.keys(entry).map((key) => [key, key]);
  if (!Array.isArray(entry) || entry[0] === LOWEST_CONSTANT) return undefined;
  const [tag] = entry as unknown[];
  if (typeof tag !== "string") return entry.map((_, slot) => [String(slot), slot]);
  if (tag === "Set") return entry.slice(1).map((_, index) => [String(index), index + 1]);
  if (tag === "null") return entry.flatMap((key, slot) => (slot % 2 === 1 ? [[String(key), slot + 1]] : []));
  return SEALED.test(tag) || entry.length !== 2 ? undefined : [["", 1]];
}

function kindOf(entry: unknown): "list" | "record" | "wrapper" {
  const tag: unknown = Array.isArray(entry) ? entry[0] : "null";
  return tag === "null" ? "record" : tag === "Set" || typeof tag !== "string" ? "list" : "wrapper";
}

function memberAt(entry: unknown, slot: string | number): number {
  return (entry as Record<string | number, number>)[slot] as number;
}

/** An ordinary list is no table: its objects hold values, and nothing points at its items. */
function isTable(table: unknown): table is unknown[] {
  if (!Array.isArray(table) || table.length < 2 || !slotsOf(table[0])) return false;
  const reached = new Set([0]);
  for (const entry of table) {
    const members = slotsOf(entry)?.map(([, slot]) => memberAt(entry, slot));
    if (members?.some((index) => !Number.isInteger(index) || index < LOWEST_CONSTANT || index >= table.length))
      return false;
    for (const index of members ?? (Array.isArray(entry) ? (entry as number[]) : [])) reached.add(index);
  }
  const hasLeaf = table.some((entry) => !slotsOf(entry)?.length);
  return hasLeaf && table.every((_, index) => reached.has(index));
}

/** Adds plain JSON to a table, and gives its index. */
function append(table: unknown[], value: unknown): number {
  const index = table.push(value) - 1;
  if (Array.isArray(value)) table[index] = value.map((item) => append(table, item));
  else if (isRecord(value))
    table[index] = Object.fromEntries(Object.entries(value).map(([key, child]) => [key, append(table, child)]));
  return index;
}

class Table {
  readonly #entries: unknown[];
  readonly #values = new Map<number, unknown>();

  constructor(entries: unknown[]) {
    this.#entries = [...entries];
  }

  /** What JSON cannot hold, and a way back to a parent, read as null. */
  read(index: number, depth = 0): unknown {
    if (this.#values.has(index)) return this.#values.get(index);
    const entry = this.#entries[index] ?? null;
    if (typeof entry !== "object") return entry;
    this.#values.set(index, null);
    const members = (depth < MAX_DEPTH ? slotsOf(entry) : undefined)?.map(([key, slot]): [string, unknown] => [
      key,
      this.read(memberAt(entry, slot), depth + 1),
    ]);
    if (!members) return null;
    const values = members.map(([, member]) => member);
    const kind = kindOf(entry);
    const value = kind === "record" ? Object.fromEntries(members) : kind === "list" ? values : values[0];
    this.#values.set(index, value);
    return value;
  }

  /** What changed is appended, since the old entry may stand in other places too. */
  withRoot(root: unknown): unknown[] {
    this.#entries[0] = this.#entries[this.#write(0, this.read(0), root)];
    return this.#entries;
  }

  #write(index: number, before: unknown, after: unknown): number {
    if (after === before) return index;
    const entry = this.#entries[index];
    const slots = slotsOf(entry);
    if (!slots || typeof after !== "object" || !after) return append(this.#entries, after);
    const copy = structuredClone(entry) as Record<string | number, unknown>;
    const member = (value: unknown, key: string): unknown =>
      kindOf(entry) === "wrapper" ? value : (value as Record<string, unknown>)[key];
    for (const [key, slot] of slots) {
      if (member(after, key) !== undefined)
        copy[slot] = this.#write(memberAt(entry, slot), member(before, key), member(after, key));
      else if (!Array.isArray(copy)) Reflect.deleteProperty(copy, slot);
      else if (kindOf(entry) === "list") copy.length = Math.min(copy.length, Number(slot));
    }
    return this.#entries.push(copy) - 1;
  }
}

export const devalue: Serializer = {
  open(packed) {
    if (!isTable(packed)) return undefined;
    const table = new Table(packed);
    return { value: table.read(0), close: (root) => table.withRoot(root) };
  },
  pack(value) {
    const table: unknown[] = [];
    append(table, value);
    return table;
  },
};
