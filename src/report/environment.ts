import * as v from "valibot";

/** Where a picture was drawn. */
export const environmentSchema = v.object({ platform: v.string(), browser: v.string() });

export type Environment = v.InferOutput<typeof environmentSchema>;

function describe({ platform, browser }: Environment): string {
  // Patch releases come weekly, and draw alike.
  return `${platform} with ${browser.replace(/\/(\d+)\..*/, " $1")}`;
}

export function describeMismatch(madeOn: Environment | undefined, now: Environment | undefined): string | undefined {
  if (!madeOn || !now || describe(madeOn) === describe(now)) return undefined;
  return `approved on ${describe(madeOn)}, and this scan ran on ${describe(now)}`;
}
