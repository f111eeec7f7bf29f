import * as v from "valibot";
import { LIMITS } from "../../shared/limits.js";
import { closedObject } from "../../shared/schema-problems.js";
import { httpURLSchema, textSchema, wholeNumber } from "./fields.js";

const outputSchema = v.optional(v.picklist(["pipe", "ignore"]));

const serverSchema = closedObject({
  command: textSchema,
  name: v.optional(textSchema),
  url: v.optional(httpURLSchema),
  port: v.optional(wholeNumber(1, 65_535)),
  cwd: v.optional(textSchema),
  env: v.optional(v.record(v.string(), v.string())),
  timeout: v.optional(wholeNumber(1, LIMITS.timeoutMs), 60_000),
  reuseExistingServer: v.optional(v.boolean(), true),
  interceptFetch: v.optional(v.boolean()),
  ignoreHTTPSErrors: v.optional(v.boolean()),
  stdout: outputSchema,
  stderr: outputSchema,
  wait: v.optional(closedObject({ stdout: v.optional(v.instance(RegExp)), stderr: v.optional(v.instance(RegExp)) })),
  gracefulShutdown: v.optional(
    closedObject({ signal: v.picklist(["SIGINT", "SIGTERM"]), timeout: wholeNumber(0, 60_000) }),
  ),
});

export type WebServer = v.InferOutput<typeof serverSchema>;

const singleSchema = v.pipe(
  serverSchema,
  v.transform((server) => [server]),
);

export const webServersSchema = v.lazy((input) => (Array.isArray(input) ? v.array(serverSchema) : singleSchema));
