// JSON:API 1.1. `meta` has no fixed form, so its counts are told by their names.
import { isRecord } from "../../../../src/shared/is-record.js";
import { overwritten, type Dialect } from "./dialect.js";

function isResource(value: unknown): boolean {
  if (!isRecord(value) || typeof value.type !== "string" || !("id" in value)) return false;
  return Object.keys(value).every((key) => /^(type|l?id|attributes|relationships|links|meta)$/.test(key));
}

export const jsonApi: Dialect = {
  itemsKeyOf(document) {
    const { data } = document;
    if (!Object.keys(document).every((key) => /^(data|included|links|meta|jsonapi)$/.test(key))) return undefined;
    // Its relationships point into `included`, which must stay with it.
    if (isResource(data)) return null;
    return Array.isArray(data) && data.length > 0 && data.every(isResource) ? "data" : undefined;
  },

  settle(document) {
    const { links } = document;
    return overwritten(document, {
      // Only what the primary data leads to may be included.
      included: [],
      links: isRecord(links) ? overwritten(links, { prev: null, next: null, last: links.first ?? null }) : links,
    });
  },
};
