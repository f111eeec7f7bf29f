// Pure: the ids of routes. Baselines hang on them, so the order of links has no part in them.
import { createHash } from "node:crypto";
import { unescape } from "node:querystring";
import * as v from "valibot";
import { MAX_NAME, nameOf, RECORD } from "../../../config/make-ids.js";
import { idSchema } from "../../../config/schema/fields.js";
import { groupBy } from "../../../shared/group-by.js";
import { namedParametersOf, PAGE_PARAMETER } from "./patterns.js";

/** In base 36, so that 500 paths with no Latin letter still get 500 ids. */
const MARK_LENGTH = 6;

/** Of paths that read alike, such as /a/b and /a-b, the one that keeps the bare name. */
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

export interface Address {
  url: string;
  /** Its path with `*` for each record, so that the id survives a change of sample. */
  place: string;
}

function partsOf({ url, place }: Address): { name: string; mark: string; isWhole: boolean; isOwner: boolean } {
  const query = namedParametersOf(url);
  const words = query.map(([name, value]) => (PAGE_PARAMETER.test(name) && value !== "*" ? value : name));
  const text = [place.replace(/\.html?$/, "").replace(/^\/$/, ""), ...words].join("/") || "/";
  const name = nameOf(text);
  const hasOtherScript = /[^\p{ASCII}\p{M}]/u.test(unescape(text).normalize("NFKD"));
  return {
    name,
    mark: markOf(JSON.stringify([place, query])),
    isWhole: !hasOtherScript && name.length < MAX_NAME - 1,
    isOwner: query.length === 0 && ownerOf(name) === place,
  };
}

/** A name that leaves a part of its address out gets a mark that stands for all of it. So do names that clash. */
export function idsFor(addresses: Address[]): string[] {
  const all = addresses.map(partsOf);
  const namesakes = groupBy(
    all.filter(({ isWhole }) => isWhole),
    ({ name }) => name,
  );
  return all.map(({ name, mark, isWhole, isOwner }) =>
    isWhole && (isOwner || namesakes.get(name)?.length === 1) ? name : `${name}-${mark}`,
  );
}
