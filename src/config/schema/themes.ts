import * as v from "valibot";
import { isRecord } from "../../shared/is-record.js";
import { closedObject, expected } from "../../shared/schema-problems.js";
import { idSchema, textSchema } from "./fields.js";

const attributeName = v.pipe(v.string(), v.regex(/^[a-z_][\w.:-]*$/i, expected("an attribute name")));

const themeObjectSchema = closedObject({
  id: idSchema,
  colorScheme: v.optional(v.picklist(["light", "dark"])),
  class: v.optional(textSchema),
  attributes: v.optional(v.record(attributeName, v.string())),
  localStorage: v.optional(v.record(v.string(), v.string())),
  cookies: v.optional(v.record(textSchema, v.string())),
});

export type Theme = v.InferOutput<typeof themeObjectSchema>;

const themeIdSchema = v.pipe(
  idSchema,
  v.transform((id): Theme => ({ id })),
);

// Chosen by type rather than as a union, so that a problem is reported at its own key.
export const themeSchema = v.lazy((input) => (isRecord(input) ? themeObjectSchema : themeIdSchema));
