// Pure: readable ids from a path or a label.
import { unescape } from "node:querystring";
import * as v from "valibot";
import { idSchema } from "./schema/fields.js";

/** Leaves room for a suffix. */
export const MAX_NAME = 56;
export const RECORD = "detail";

/** Many texts have the same name. */
export function nameOf(text: string): string {
  const words = unescape(text)
    .replace(/\.html?$/, "")
    .replaceAll("*", RECORD)
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  const name = (words?.join("-") ?? (text === "/" ? "home" : "page")).slice(0, MAX_NAME).replace(/-$/, "");
  return v.safeParse(idSchema, name).success ? name : `${name}-page`;
}

/** Numbers the states of one route that have the same name. */
export function stateIdFor(text: string, taken: Set<string>): string {
  const base = nameOf(text);
  let id = base;
  for (let count = 2; taken.has(id); count++) id = `${base}-${count}`;
  taken.add(id);
  return id;
}
