import type { BrowserContextOptions } from "playwright";
import * as v from "valibot";
import { isRecord } from "../../shared/is-record.js";
import { LIMITS } from "../../shared/limits.js";
import { closedObject, expected, pathTo } from "../../shared/schema-problems.js";
import type { ReservedContextOption } from "../types/cell-options.js";
import { checksSchema } from "./checks.js";
import { textSchema, wholeNumber } from "./fields.js";
import { mockSchema } from "./mocks.js";

const RESERVED: Record<ReservedContextOption, string> = {
  baseURL: "set baseURL on the config",
  viewport: "use viewports",
  colorScheme: "use themes",
  storageState: "use auth.storageState",
  javaScriptEnabled: "readiness needs scripts",
  recordHar: "it would store headers, cookies and bodies",
  recordVideo: "only screenshots are stored",
  logger: "a function cannot reach a capture thread",
};

export const contextSchema = v.pipe(
  v.custom<Omit<BrowserContextOptions, ReservedContextOption>>(
    isRecord,
    expected("an object of Playwright context options"),
  ),
  v.rawCheck(({ dataset: { value }, addIssue }) => {
    for (const [key, reason] of Object.entries(RESERVED)) {
      if (isRecord(value) && key in value) addIssue({ message: `not allowed here: ${reason}.`, path: pathTo(key) });
    }
  }),
);

// A time of day with no zone would mean another moment on each machine.
const momentSchema = v.pipe(
  v.string(),
  v.check(
    (time) => /^\d{4}-\d\d-\d\d(T[\d:.]+(Z|[+-]\d\d:\d\d))?$/.test(time) && !Number.isNaN(Date.parse(time)),
    expected('an ISO time with a zone, such as "2026-01-15T09:00:00Z"'),
  ),
);

// The browser would drop a file's name, or an import, without a word.
const cssSchema = v.pipe(
  v.string(),
  v.check(
    (css) => (css.trim() === "" || css.includes("{")) && !/^\s*@import\b/im.test(css),
    expected('CSS rules with no @import, such as "time { visibility: hidden }". To use a file, read it in the config'),
  ),
);

const toleranceSchema = closedObject({
  threshold: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(1))),
  maxChangedPixels: v.optional(wholeNumber(0, 1_000_000_000)),
});

export type Tolerance = v.InferOutput<typeof toleranceSchema>;

export const cellOptionEntries = {
  mocks: v.optional(v.array(mockSchema)),
  ignore: v.optional(v.array(v.union([textSchema, v.instance(RegExp)]))),
  freeze: v.optional(closedObject({ time: v.optional(momentSchema), random: v.optional(v.boolean()) })),
  mask: v.optional(v.array(textSchema)),
  hide: v.optional(v.array(textSchema)),
  css: v.optional(cssSchema),
  fullPage: v.optional(v.boolean()),
  context: v.optional(contextSchema),
  checks: v.optional(checksSchema),
  exempt: v.optional(v.array(textSchema)),
  visual: v.optional(toleranceSchema),
  retries: v.optional(wholeNumber(0, LIMITS.retries)),
  sweep: v.optional(v.boolean()),
  writes: v.optional(v.picklist(["block", "allow"])),
};

export type CellOptions = v.InferOutput<v.ObjectSchema<typeof cellOptionEntries, undefined>>;
