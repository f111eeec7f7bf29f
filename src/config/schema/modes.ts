import * as v from "valibot";
import { PLAIN_MODE } from "../../report/cell-id.js";
import { BROWSER_NAMES } from "../../shared/browsers.js";
import { isRecord } from "../../shared/is-record.js";
import { closedObject, expected } from "../../shared/schema-problems.js";
import { contextSchema } from "./cell-options.js";
import { headersSchema, idSchema, idsSchema, listWithIds, textSchema } from "./fields.js";
import { globalsSchema } from "./themes.js";

const modeIdSchema = v.pipe(
  idSchema,
  v.check((id) => id !== PLAIN_MODE, `"${PLAIN_MODE}" stands for the cells with no mode, which always run.`),
);

function isAcceptedBy(use: (text: string) => unknown): (text: string) => boolean {
  return (text) => {
    try {
      return Boolean(use(text));
    } catch {
      return false;
    }
  };
}

const isLocale = isAcceptedBy((locale) => new Intl.Locale(locale));
const isTimeZone = isAcceptedBy((timeZone) => new Intl.DateTimeFormat("en", { timeZone }));

const modeObjectSchema = closedObject({
  id: modeIdSchema,
  browser: v.optional(v.picklist(BROWSER_NAMES)),
  locale: v.optional(v.pipe(v.string(), v.check(isLocale, expected('a language tag, such as "de-DE"')))),
  timezoneId: v.optional(v.pipe(v.string(), v.check(isTimeZone, expected('a time zone, such as "Asia/Tokyo"')))),
  cookies: v.optional(v.record(textSchema, v.string())),
  localStorage: v.optional(v.record(v.string(), v.string())),
  headers: v.optional(headersSchema),
  query: v.optional(v.record(textSchema, v.string())),
  globals: v.optional(globalsSchema),
  context: v.optional(contextSchema),
  viewports: v.optional(idsSchema),
  themes: v.optional(idsSchema),
  states: v.optional(idsSchema),
});

export type Mode = v.InferOutput<typeof modeObjectSchema>;

const namedModeSchema = v.pipe(
  modeIdSchema,
  v.transform((id): Mode => ({ id })),
);

// Chosen by type rather than as a union, so that a problem is reported at its own key.
export const modesSchema = listWithIds(
  v.lazy((input) => (isRecord(input) ? modeObjectSchema : namedModeSchema)),
  0,
);
