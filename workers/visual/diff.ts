// Pure: where two pictures differ.
import pixelmatch from "pixelmatch";
import { PNG } from "pngjs";
import type { Tolerance } from "../../src/config/schema/cell-options.js";
import type { Bitmap } from "../../src/shared/alignment/parts.js";
import type { Box } from "../common/page-messages.js";

export interface Difference {
  changedPixels: number;
  /** The changed pixels in red, on a faded copy. */
  picture: Bitmap;
  /** Around all changed pixels. */
  bounds(): Box;
  isChanged(this: void, x: number, y: number): boolean;
}

/** Fills the rest with a colour that pages do not have, so that what only one picture covers counts as changed. */
function enlarge(picture: Bitmap, width: number, height: number): Buffer {
  if (picture.width === width && picture.height === height) return picture.data;
  const canvas = new PNG({ width, height });
  canvas.data.fill(Buffer.from([0, 255, 1, 255]));
  PNG.bitblt(picture as PNG, canvas, 0, 0, picture.width, picture.height, 0, 0);
  return canvas.data;
}

/** The diff has changed pixels in pure red, and all others in grey or yellow. */
function boundsOfRed({ data, width, height }: Bitmap): Box {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (data[pixel * 4] !== 255 || data[pixel * 4 + 1] !== 0) continue;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function difference(before: Bitmap, after: Bitmap, { threshold = 0 }: Tolerance): Difference {
  const width = Math.max(before.width, after.width);
  const height = Math.max(before.height, after.height);
  const diff = { width, height, data: Buffer.alloc(width * height * 4) };
  // A thin line looks like anti-aliasing, so that is let pass only where a tolerance was asked for.
  const options = { threshold, includeAA: threshold === 0, alpha: 0.2 };
  const changedPixels = pixelmatch(
    enlarge(before, width, height),
    enlarge(after, width, height),
    diff.data,
    width,
    height,
    options,
  );
  return {
    changedPixels,
    isChanged: (x, y) => diff.data[(y * width + x) * 4] === 255 && diff.data[(y * width + x) * 4 + 1] === 0,
    bounds: () => boundsOfRed(diff),
    picture: diff,
  };
}
