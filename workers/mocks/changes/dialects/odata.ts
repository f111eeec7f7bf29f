// OData. Version 4.0 writes `@odata.count`, 4.01 `@count`, 3 `odata.count`, and 2 `__count` beside `results`.
import { isRecord } from "../../../../src/shared/is-record.js";
import { editFields } from "../../codecs/codec.js";
import { zeroLike } from "../figures.js";
import { without, type Dialect } from "./dialect.js";

const CONTEXT = /^(@(odata\.)?context|odata\.metadata)$/;
const COUNT = /^(@|@?odata\.|__)count$/;
const NEXT = /^((@|@?odata\.)nextLink|__next)$/;

export const odata: Dialect = {
  itemsKeyOf(document) {
    const keys = Object.keys(document);
    const context = document[keys.find((key) => CONTEXT.test(key)) ?? ""];
    const isEntity = typeof context === "string" && /\/(\$entity|@Element)$/.test(context);
    if (isEntity || isRecord(document.__metadata)) return null;
    if (context === undefined && !keys.some((key) => COUNT.test(key) || NEXT.test(key))) return undefined;
    return ["value", "results"].find((key) => Array.isArray(document[key]));
  },

  // The last page has no next link at all, not one that is null.
  settle: (document) =>
    editFields(
      without(document, (key) => NEXT.test(key)),
      (value, key) => (COUNT.test(key) ? zeroLike(value) : value),
    ),
};
