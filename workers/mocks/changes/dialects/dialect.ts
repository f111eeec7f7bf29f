import { editFields } from "../../codecs/codec.js";

export type Fields = Record<string, unknown>;

/** A published way to wrap a collection, which says what a server sends when that has no items. */
export interface Dialect {
  /** The key that holds the items. Null for a single record, and undefined for a document of another dialect. */
  itemsKeyOf(document: Fields): string | null | undefined;
  /** Brings the rest of a document in line, once it has lost its items. */
  settle(document: Fields): Fields;
}

export function without(record: Fields, isDropped: (key: string) => boolean): Fields {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !isDropped(key)));
}

/** Adds no field: a server that leaves one out does so for an empty page too. */
export function overwritten(record: Fields, values: Fields): Fields {
  return editFields(record, (value, key) => (Object.hasOwn(values, key) ? values[key] : value));
}
