import * as v from "valibot";
import type { Finding } from "../../report/schema.js";
import { closedObject } from "../../shared/schema-problems.js";

export const CHECK_IDS = [
  "page-overflow",
  "text-overflow",
  "text-overlap",
  "invisible-text",
  "broken-image",
  "leaked-value",
  "blank-page",
  "crash-screen",
  "http-status",
  "redirected",
  "not-settled",
  "same-as-sibling",
  "theme-ignored",
  "a11y",
] as const;

export type CheckId = (typeof CHECK_IDS)[number];
export type CheckLevels = Record<CheckId, "off" | "warn" | "fail">;

const levelSchema = v.optional(v.picklist(["off", "warn", "fail"]));

export const checksSchema = closedObject(
  Object.fromEntries(CHECK_IDS.map((id) => [id, levelSchema])) as Record<CheckId, typeof levelSchema>,
);

export function resolveLevels(nearestFirst: (Partial<CheckLevels> | undefined)[], isStrict: boolean): CheckLevels {
  const levels = CHECK_IDS.map((id) => {
    const level = nearestFirst.find((checks) => checks?.[id])?.[id] ?? (id === "a11y" ? "off" : "warn");
    return [id, isStrict && level === "warn" ? "fail" : level];
  });
  return Object.fromEntries(levels) as CheckLevels;
}

/** Starts the one warning that stands for a theme-ignored finding in every dark cell. */
export const THEME_ADVICE_START = "Dark looks like light in the whole app.";

/** A finding before its level is known. */
export interface Observation extends Omit<Finding, "check" | "level"> {
  check: CheckId;
}
