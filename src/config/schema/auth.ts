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

type Login = v.InferOutput<typeof authSchema>;

/** The login that a route's or a state's `auth` stands for. */
export function loginFor(
  { auth, roles }: { auth?: Login | undefined; roles?: Record<string, Login> | undefined },
  chosen: boolean | string,
): Login | undefined {
  return typeof chosen === "string" ? roles?.[chosen] : chosen ? auth : undefined;
}
