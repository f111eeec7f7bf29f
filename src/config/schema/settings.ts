// The keys that an app's config and a Storybook's both have.
import * as v from "valibot";
import { isRecord } from "../../shared/is-record.js";
import { LIMITS } from "../../shared/limits.js";
import { closedObject, expected, pathTo } from "../../shared/schema-problems.js";
import { authSchema } from "./auth.js";
import { cellOptionEntries } from "./cell-options.js";
import { listWithIds, textSchema, urlPatternSchema, wholeNumber } from "./fields.js";
import { modesSchema } from "./modes.js";
import { themeSchema } from "./themes.js";
import { DEFAULT_VIEWPORTS, findPathClashes, viewportsSchema } from "./viewports.js";
import { webServersSchema } from "./web-server.js";

export const isolationSchema = v.picklist(["context", "state"], (issue) =>
  issue.input === "wipe"
    ? '"wipe" has been replaced by "state", which is faster. Use that.'
    : expected('"context" or "state"')(issue),
);

export const fieldNameSchema = v.pipe(
  v.string(),
  v.regex(/^[^\s,]+$/, expected('one field\'s name, such as "email" or "user.phone"')),
);

const timeoutSchema = wholeNumber(1, LIMITS.timeoutMs);

export const settingEntries = {
  viewports: v.optional(viewportsSchema, DEFAULT_VIEWPORTS),
  themes: v.optional(listWithIds(themeSchema), ["light", "dark"]),
  modes: v.optional(modesSchema),
  auth: v.optional(authSchema),
  isolation: v.optional(isolationSchema),
  webServer: v.optional(webServersSchema),
  replay: v.optional(v.boolean()),
  recording: v.optional(
    closedObject({
      replace: v.optional(v.array(fieldNameSchema), []),
      plain: v.optional(v.array(fieldNameSchema), []),
      live: v.optional(v.array(urlPatternSchema), []),
      keep: v.optional(v.array(urlPatternSchema), []),
      login: v.optional(v.picklist(["recorded", "live"]), "recorded"),
    }),
    {},
  ),
  ...cellOptionEntries,
  failOn: v.optional(
    closedObject({
      pageError: v.optional(v.boolean(), true),
      consoleError: v.optional(v.boolean(), false),
      failedRequest: v.optional(v.boolean(), false),
    }),
    {},
  ),
  timeouts: v.optional(
    closedObject({
      navigation: v.optional(timeoutSchema, 30_000),
      readiness: v.optional(timeoutSchema, 10_000),
      cell: v.optional(timeoutSchema, 60_000),
    }),
    {},
  ),
  workers: v.optional(wholeNumber(1, LIMITS.workers)),
  browser: v.optional(
    closedObject({ executablePath: v.optional(textSchema), args: v.optional(v.array(v.string()), []) }),
    {},
  ),
};

export function refuseClashes<Input>({ dataset: { value }, addIssue }: v.RawCheckContext<Input>): void {
  if (!isRecord(value)) return;
  for (const message of findPathClashes(value.viewports, value.themes))
    addIssue({ message, path: pathTo("viewports") });
}
