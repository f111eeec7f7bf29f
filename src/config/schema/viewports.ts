import * as v from "valibot";
import { isRecord } from "../../shared/is-record.js";
import { LIMITS } from "../../shared/limits.js";
import { closedObject, expected } from "../../shared/schema-problems.js";
import { idOf, idSchema, wholeNumber } from "./fields.js";

export const DEFAULT_VIEWPORTS = { mobile: { width: 390, height: 844 }, desktop: { width: 1440, height: 1000 } };

// JavaScript lists integer-like keys first, which would change the matrix order.
const viewportIdSchema = v.pipe(idSchema, v.regex(/^[a-z]/, expected("a viewport id that starts with a letter")));

const viewportSchema = closedObject({
  width: wholeNumber(1, LIMITS.viewportSide),
  height: wholeNumber(1, LIMITS.viewportSide),
  deviceScaleFactor: v.optional(v.pipe(v.number(), v.minValue(0.25), v.maxValue(LIMITS.deviceScaleFactor))),
  isMobile: v.optional(v.boolean()),
  hasTouch: v.optional(v.boolean()),
});

export type Viewport = v.InferOutput<typeof viewportSchema>;

export const viewportsSchema = v.pipe(
  v.custom<Record<string, Viewport>>(
    // valibot's records silently skip these two keys.
    (value) => isRecord(value) && !Object.hasOwn(value, "constructor") && !Object.hasOwn(value, "prototype"),
    expected('an object of viewports by id (not "constructor" or "prototype")'),
  ),
  v.record(viewportIdSchema, viewportSchema),
  v.minEntries(1, expected("at least one viewport")),
);

/** Viewport "a-b" with theme "c" and viewport "a" with theme "b-c" would share one file. */
export function findPathClashes(viewports: unknown, themes: unknown): string[] {
  if (!isRecord(viewports) || !Array.isArray(themes)) return [];
  const viewportIds = Object.keys(viewports);
  if (viewportIds.length * themes.length > LIMITS.cells) return [];
  const owners = new Map<string, string>();
  const clashes: string[] = [];
  for (const viewport of viewportIds) {
    for (const theme of new Set(themes.map(idOf).filter((id) => typeof id === "string"))) {
      const file = `${viewport}-${theme}.png`;
      const pair = `viewport "${viewport}" with theme "${theme}"`;
      if (owners.has(file)) clashes.push(`${owners.get(file)} and ${pair} would share ${file}. Rename one.`);
      owners.set(file, pair);
    }
  }
  return clashes;
}
