import * as v from "valibot";
import { CHECK_IDS, CHECKS, type CheckId } from "../../../workers/checks/registry.js";
import { closedObject } from "../../shared/schema-problems.js";

export type CheckLevels = Record<CheckId, "off" | "warn" | "fail" | "by effect">;

const levelSchema = v.optional(v.picklist(["off", "warn", "fail"]));

export const checksSchema = closedObject(
  Object.fromEntries(CHECK_IDS.map((id) => [id, levelSchema])) as Record<CheckId, typeof levelSchema>,
);

export const OFF_FOR_STORIES: Partial<CheckLevels> = Object.fromEntries(
  CHECKS.flatMap(({ id, isForWholePages }) => (isForWholePages ? [[id, "off"] as const] : [])),
);

export function offInDerived(derivation: string | undefined): Partial<CheckLevels> {
  return Object.fromEntries(
    CHECKS.flatMap(({ id, isOffIn }) => (isOffIn?.includes(derivation ?? "") ? [[id, "off"] as const] : [])),
  );
}

export function resolveLevels(nearestFirst: (Partial<CheckLevels> | undefined)[], isStrict: boolean): CheckLevels {
  const levels = CHECKS.map(({ id, defaultLevel }) => {
    const level = nearestFirst.find((checks) => checks?.[id])?.[id] ?? defaultLevel;
    return [id, isStrict && level !== "off" ? "fail" : level];
  });
  return Object.fromEntries(levels) as CheckLevels;
}
