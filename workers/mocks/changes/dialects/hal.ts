// HAL. It has no counts of its own, so those are told by their names.
import { isRecord } from "../../../../src/shared/is-record.js";
import { ID_KEY } from "../figures.js";
import { overwritten, without, type Dialect } from "./dialect.js";

export const hal: Dialect = {
  itemsKeyOf(document) {
    if (!isRecord(document._embedded)) return undefined;
    return Object.keys(document).some((key) => ID_KEY.test(key)) ? null : "_embedded";
  },

  settle(document) {
    const { _links: links, _embedded: embedded } = document;
    if (!isRecord(links) || !isRecord(embedded)) return document;
    // A link cannot be null, so one that leads nowhere is left out. An embedded item may be linked to as well.
    const isGone = (relation: string): boolean =>
      /^(next|prev|previous|item)$/.test(relation) ||
      (Array.isArray(embedded[relation]) && Array.isArray(links[relation])) ||
      (relation === "last" && !links.first);
    return { ...document, _links: overwritten(without(links, isGone), { last: links.first }) };
  },
};
