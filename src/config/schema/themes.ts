import * as v from "valibot";
import { isRecord } from "../../shared/is-record.js";
import { closedObject, expected } from "../../shared/schema-problems.js";
import { idSchema, textSchema } from "./fields.js";

const attributeName = v.pipe(v.string(), v.regex(/^[a-z_][\w.:-]*$/i, expected("an attribute name")));

// Storybook takes globals from the address, and drops any other text that it finds there.
const globalName = v.pipe(
  v.string(),
  v.regex(/^[\w -]+(\.[\w -]+)*$/, expected('a name such as "theme" or "backgrounds.value"')),
);
const globalValue = v.pipe(
  v.union(
    [v.string(), v.number(), v.boolean()],
    expected('a text, a number or a boolean. Name a nested one as "backgrounds.value"'),
  ),
  v.check(
    (value) => typeof value !== "string" || /^([\w -]*|#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8}))$/i.test(value),
    expected("letters, digits, spaces, hyphens or a hex colour, which is all that Storybook takes from outside"),
  ),
);

export const globalsSchema = v.record(globalName, globalValue);

const themeObjectSchema = closedObject({
  id: idSchema,
  colorScheme: v.optional(v.picklist(["light", "dark"])),
  class: v.optional(textSchema),
  attributes: v.optional(v.record(attributeName, v.string())),
  localStorage: v.optional(v.record(v.string(), v.string())),
  cookies: v.optional(v.record(textSchema, v.string())),
  globals: v.optional(globalsSchema),
});

export type Theme = v.InferOutput<typeof themeObjectSchema>;

const themeIdSchema = v.pipe(
  idSchema,
  v.transform((id): Theme => ({ id })),
);

// Chosen by type rather than as a union, so that a problem is reported at its own key.
export const themeSchema = v.lazy((input) => (isRecord(input) ? themeObjectSchema : themeIdSchema));
