import * as v from "valibot";
import { wholeNumber } from "./fields.js";
import { closedObject } from "./problems.js";
import type { Execution } from "./report.js";

export const toleranceSchema = closedObject({
  /** How far a pixel's colour may move, from 0 (not at all) to 1 (black to white). */
  threshold: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(1))),
  /** How many pixels may move further than that. */
  maxChangedPixels: v.optional(wholeNumber(0, 1_000_000_000)),
});

export type Tolerance = v.InferOutput<typeof toleranceSchema>;

/** Where a picture was drawn. */
export const environmentSchema = v.object({ platform: v.string(), browser: v.string() });

export type Environment = v.InferOutput<typeof environmentSchema>;

export interface Baseline {
  /** Absolute. A new cell has no file there yet. */
  file: string;
  madeOn: Environment | undefined;
}

function describe({ platform, browser }: Environment): string {
  // Patch releases come weekly, and draw alike.
  return `${platform} with ${browser.replace(/\/(\d+)\..*/, " $1")}`;
}

export function describeMismatch(madeOn: Environment | undefined, now: Environment | undefined): string | undefined {
  if (!madeOn || !now || describe(madeOn) === describe(now)) return undefined;
  return `approved on ${describe(madeOn)}, and this scan ran on ${describe(now)}`;
}

export function isApprovable({ screenshotPath, failures }: Execution): boolean {
  return screenshotPath !== null && failures.every(({ code }) => code === "VISUAL_CHANGE");
}
