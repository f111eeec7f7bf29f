// A baseline with a manifest entry of version 1 has each mask rounded outwards, and as wide as its real text was.
import type { PNG } from "pngjs";
import type { Box } from "../common/page-messages.js";

const MASK_COLOR = 0xff00ff;

/** Gives the baseline the new picture's pixels along the edge of each mask, and where it went on to either side. */
export function alignOldMasks(before: PNG, after: PNG, masks: Box[], scale: number): void {
  if (before.width !== after.width) return;
  const isMask = (png: PNG, x: number, y: number): boolean =>
    x >= 0 && x < png.width && png.data.readUIntBE((y * png.width + x) * 4, 3) === MASK_COLOR;
  const edge = Math.ceil(2 * scale);
  for (const box of masks) {
    const [left = 0, top = 0, right = 0, bottom = 0] = [box.x, box.y, box.x + box.width, box.y + box.height].map(
      (css) => Math.round(css * scale),
    );
    for (let y = Math.max(0, top - edge); y < Math.min(before.height, after.height, bottom + edge); y++) {
      let [from, to] = [left - edge, right + edge];
      while (isMask(before, from, y)) from--;
      while (isMask(before, to, y)) to++;
      for (let x = from; x <= to; x++) {
        const isInside = x >= left + edge && x < right - edge && y >= top + edge && y < bottom - edge;
        const offset = (y * before.width + x) * 4;
        if (!isInside && (isMask(before, x, y) || isMask(after, x, y)))
          after.data.copy(before.data, offset, offset, offset + 4);
      }
    }
  }
}
