import * as v from "valibot";
import { closedObject } from "../../shared/schema-problems.js";
import { routePathSchema, textSchema } from "./fields.js";

export const authSchema = v.pipe(
  closedObject({
    setup: v.optional(textSchema),
    storageState: v.optional(textSchema),
    // A variable that is not set must not stop a command that never signs in.
    username: v.optional(v.string()),
    password: v.optional(v.string()),
    path: v.optional(routePathSchema),
  }),
  v.check(
    ({ setup, storageState, ...form }) => [setup, storageState, Object.keys(form).length].filter(Boolean).length === 1,
    "expected either a username and a password, or setup, or storageState.",
  ),
);

export type Login = v.InferOutput<typeof authSchema>;

/** The login that a route's or a state's `auth` stands for. */
export function loginFor(
  { auth, roles }: { auth?: Login | undefined; roles?: Record<string, Login> | undefined },
  chosen: boolean | string,
): Login | undefined {
  return typeof chosen === "string" ? roles?.[chosen] : chosen ? auth : undefined;
}
