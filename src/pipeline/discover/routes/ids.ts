// Pure: a route's id. Baselines hang on it, so no other route, and no order of links, may change it.
import { createHash } from "node:crypto";
import * as v from "valibot";
import { nameOf, RECORD } from "../../../config/make-ids.js";
import { idSchema } from "../../../config/schema/fields.js";
import { namedParametersOf, PAGE_PARAMETER } from "./patterns.js";

/** In base 36, so that 500 paths with no Latin letter still get 500 ids. */
const MARK_LENGTH = 6;

/** Many paths read alike, such as /a/b, /a-b and /A_b. Only this one has the bare name for its id. */
function ownerOf(name: string): string {
  if (name === "home") return "/";
  const device = /^(.*)-page$/.exec(name)?.[1];
  if (device && !v.safeParse(idSchema, device).success) return `/${device}`;
  return `/${name
    .split("-")
    .map((word) => (word === RECORD ? "*" : word))
    .join("/")}`;
}

function markOf(pattern: string): string {
  const number = createHash("sha256").update(pattern).digest().readUIntBE(0, 6);
  return number.toString(36).padStart(MARK_LENGTH, "0").slice(-MARK_LENGTH);
}

/** `place` is the address's path with `*` for each record, so that the id survives a change of sample. */
export function idFor(place: string, url: string): string {
  const query = namedParametersOf(url);
  const words = query.map(([name, value]) => (PAGE_PARAMETER.test(name) && value !== "*" ? value : name));
  const name = nameOf([place === "/" ? "home" : place.replace(/\.html?$/, ""), ...words].join("/"));
  if (query.length === 0 && ownerOf(name) === place) return name;
  return `${name}-${markOf(JSON.stringify([place, query]))}`;
}
