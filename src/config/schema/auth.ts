import * as v from "valibot";
import { closedObject } from "../../shared/schema-problems.js";
import { textSchema } from "./fields.js";

export const authSchema = v.pipe(
  closedObject({
    setup: v.optional(textSchema),
    storageState: v.optional(textSchema),
  }),
  v.check(
    ({ setup, storageState }) => Boolean(setup) !== Boolean(storageState),
    "expected either setup or storageState.",
  ),
);
