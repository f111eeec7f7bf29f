import * as v from "valibot";

export const text = v.pipe(v.string(), v.regex(/\S/));
export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const day = v.pipe(
  v.string(),
  v.isoDate(),
  v.check((value) => new Date(value).toJSON()?.startsWith(value) ?? false, "Not a day of the calendar"),
);

export function uniqueList<T extends { id: string }>(item: v.GenericSchema<T>): v.GenericSchema<T[]> {
  return v.pipe(
    v.array(item),
    v.check((items) => new Set(items.map(({ id }) => id)).size === items.length, "Duplicate id"),
  );
}
