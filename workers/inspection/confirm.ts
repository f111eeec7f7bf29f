import type { Observation } from "../../src/config/schema/checks.js";
import { groupBy } from "../../src/shared/group-by.js";
import { contrast, isIndistinct, over, toHex, type Color } from "../common/colors.js";
import type { Suspicion } from "../common/inspection.js";
import type { Box } from "../common/page-messages.js";
import type { Pixels } from "./pixels.js";

const MAX_PER_CHECK = 20;

function confirm(suspicion: Suspicion, pixels: Pixels): Suspicion | [] {
  const { ifInk, unlessInk } = suspicion;
  if (ifInk) return pixels.colorsIn(ifInk).length === 1 ? [] : suspicion;
  if (!unlessInk) return suspicion;
  const colors = pixels.colorsIn(unlessInk.box);
  const total = colors.reduce((sum, { count }) => sum + count, 0);
  // The ground is what differs most from the text, stray pixels aside. In bold text, or on a gradient, the most
  // frequent colour is the text's own.
  const own: Color = [unlessInk.color[0], unlessInk.color[1], unlessInk.color[2], 1];
  let passed = 0;
  const ground = colors
    .toSorted((a, b) => contrast(b.color, own) - contrast(a.color, own))
    .find(({ count }) => (passed += count) >= total * 0.1)?.color;
  if (!ground) return [];
  const ink = over(unlessInk.color, ground);
  // A shadow or an outline can make text legible, and a stray corner of a border cannot.
  const distinct = colors.reduce((sum, { color, count }) => sum + (isIndistinct(color, ground) ? 0 : count), 0);
  if (!isIndistinct(ink, ground) || distinct > total * 0.02) return [];
  const message = `${suspicion.message} It is ${toHex(ink)} on ${toHex(ground)}, a contrast of ${contrast(ink, ground).toFixed(2)}:1.`;
  return { ...suspicion, message };
}

function isMasked({ box }: Suspicion, masks: Box[]): boolean {
  if (!box) return false;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return masks.some((mask) => x >= mask.x && x <= mask.x + mask.width && y >= mask.y && y <= mask.y + mask.height);
}

/** Keeps the suspicions that the picture bears out, one for each cause. */
export function confirmAll(suspicions: Suspicion[], pixels: Pixels, masks: Box[]): Observation[] {
  const confirmed = suspicions
    .filter((suspicion) => !isMasked(suspicion, masks))
    .flatMap((suspicion) => confirm(suspicion, pixels));
  return [...groupBy(confirmed, ({ check }) => check).values()].flatMap((ofCheck) =>
    [...groupBy(ofCheck, ({ cause }) => cause).values()].slice(0, MAX_PER_CHECK).flatMap(([first, ...rest]) => {
      if (!first) return [];
      const { check, message, selector, box } = first;
      return {
        check,
        message: rest.length > 0 ? `${message} (and ${rest.length} more like it)` : message,
        selector,
        box,
      };
    }),
  );
}
