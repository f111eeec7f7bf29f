import type { Dialect, Fields } from "./dialect.js";
import { hal } from "./hal.js";
import { jsonApi } from "./json-api.js";
import { odata } from "./odata.js";
import { spring } from "./spring.js";

/** The first that knows a document has it. Spring's pages may be HAL too. */
const DIALECTS = [jsonApi, odata, spring, hal];

export function dialectOf(document: Fields): Dialect | undefined {
  return DIALECTS.find((dialect) => dialect.itemsKeyOf(document) !== undefined);
}
