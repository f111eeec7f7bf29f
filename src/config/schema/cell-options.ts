// What may be set on the config, a route or a state. Lists add up, and for anything else the nearest wins.
import type { BrowserContextOptions } from "playwright";
import * as v from "valibot";
import { isRecord } from "../../shared/is-record.js";
import { LIMITS } from "../../shared/limits.js";
import { closedObject, expected, pathTo } from "../../shared/schema-problems.js";
import { checksSchema } from "./checks.js";
import { textSchema, wholeNumber } from "./fields.js";
import { mockSchema } from "./mocks.js";

/** Options that Statecraft sets itself, or that would write cookies and bodies to disk. */
const RESERVED = {
  baseURL: "set baseURL on the config",
  viewport: "use viewports",
  colorScheme: "use themes",
  storageState: "use auth.storageState",
  javaScriptEnabled: "readiness needs scripts",
  recordHar: "it would store headers, cookies and bodies",
  recordVideo: "only screenshots are stored",
  logger: "a function cannot reach a capture thread",
} as const;

const contextSchema = v.pipe(
  v.custom<Omit<BrowserContextOptions, keyof typeof RESERVED>>(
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

const toleranceSchema = closedObject({
  /** How far a pixel's colour may move, from 0 (not at all) to 1 (black to white). */
  threshold: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(1))),
  /** How many pixels may move further than that. */
  maxChangedPixels: v.optional(wholeNumber(0, 1_000_000_000)),
});

export type Tolerance = v.InferOutput<typeof toleranceSchema>;

export const cellOptionEntries = {
  mocks: v.optional(v.array(mockSchema)),
  /** Known noise: console errors, page errors and requests whose text or URL matches. */
  ignore: v.optional(v.array(v.union([textSchema, v.instance(RegExp)]))),
  /** The same time, and the same random numbers, in every cell. */
  freeze: v.optional(closedObject({ time: v.optional(momentSchema), random: v.optional(v.boolean()) })),
  /** Playwright selectors of what to paint over in the picture. */
  mask: v.optional(v.array(textSchema)),
  fullPage: v.optional(v.boolean()),
  /** Passed to Playwright's newContext. */
  context: v.optional(contextSchema),
  /** The level of each check. */
  checks: v.optional(checksSchema),
  /** CSS selectors of elements that the checks leave alone. */
  exempt: v.optional(v.array(textSchema)),
  /** How far a picture may differ from its baseline. */
  visual: v.optional(toleranceSchema),
  /** How often to run a failed cell again. */
  retries: v.optional(wholeNumber(0, LIMITS.retries)),
};

export type CellOptions = v.InferOutput<v.ObjectSchema<typeof cellOptionEntries, undefined>>;
