import { isRecord } from "../../../src/shared/is-record.js";
import { editFields, editItems } from "../codecs/codec.js";

const MAX_DEPTH = 20;

export interface Place {
  /** Its keys, as in ".items.name". The items of a list share one path. */
  path: string;
}

/** Gives the very same value if no text and no number in it changed. */
export function editLeaves(
  value: unknown,
  edit: (leaf: string | number, place: Place) => unknown,
  place: Place = { path: "" },
  depth = 0,
): unknown {
  if (typeof value === "string" || typeof value === "number") return edit(value, place);
  if (depth > MAX_DEPTH) return value;
  if (Array.isArray(value)) return editItems(value, (item) => editLeaves(item, edit, place, depth + 1));
  if (!isRecord(value)) return value;
  return editFields(value, (child, key) => editLeaves(child, edit, { path: `${place.path}.${key}` }, depth + 1));
}
