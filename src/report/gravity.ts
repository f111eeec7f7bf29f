/** What a person loses by a defect, the most first. A "slight" one is one that nobody would notice. */
export const GRAVITIES = [
  "loses the page",
  "loses content",
  "loses a function",
  "spoils a corner",
  "minor",
  "slight",
] as const;

export type Gravity = (typeof GRAVITIES)[number];

export function gravest(gravities: (Gravity | undefined)[]): Gravity {
  return GRAVITIES.find((gravity) => gravities.some((each = "spoils a corner") => each === gravity)) ?? "slight";
}
