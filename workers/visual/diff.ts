// Pure: where two pictures differ.
import pixelmatch from "pixelmatch";
import { PNG } from "pngjs";
import type { Tolerance } from "../../src/config/schema/cell-options.js";

const DEFAULT_THRESHOLD = 0.03;

export interface Difference {
  changedPixels: number;
  /** Encoding costs as much as comparing, so it waits until the change is known to count. */
  draw(): Buffer;
}

/** Fills the rest with a colour that pages do not have, so that what only one picture covers counts as changed. */
function enlarge(picture: PNG, width: number, height: number): Buffer {
  if (picture.width === width && picture.height === height) return picture.data;
  const canvas = new PNG({ width, height });
  canvas.data.fill(Buffer.from([0, 255, 1, 255]));
  PNG.bitblt(picture, canvas, 0, 0, picture.width, picture.height, 0, 0);
  return canvas.data;
}

export function difference(before: PNG, after: PNG, { threshold = DEFAULT_THRESHOLD }: Tolerance): Difference {
  const width = Math.max(before.width, after.width);
  const height = Math.max(before.height, after.height);
  const diff = new PNG({ width, height });
  const options = { threshold, alpha: 0.2 };
  const changedPixels = pixelmatch(
    enlarge(before, width, height),
    enlarge(after, width, height),
    diff.data,
    width,
    height,
    options,
  );
  return { changedPixels, draw: () => PNG.sync.write(diff, { filterType: 0, deflateLevel: 1, deflateStrategy: 0 }) };
}
