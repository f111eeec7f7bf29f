// Pure: cuts a place out of a picture at its own scale, with some of its surroundings, and outlines it.
import { PNG } from "pngjs";
import type { Box } from "../../shared/boxes.js";

/** In CSS pixels. Past the larger size, text would be too small to read once the crop is fitted to a card. */
const SMALLEST = { width: 390, height: 200 };
const LARGEST = { width: 640, height: 360 };
const MARGIN_PX = 24;
const OUTLINE = Buffer.from([255, 45, 120, 255]);
const GAP = Buffer.from([128, 128, 128, 255]);

/** The start and length of the window on one axis. Of a place that is too large, it shows the start. */
function windowOn(start: number, length: number, [least, most]: [number, number], limit: number): [number, number] {
  const size = Math.round(Math.min(limit, most, Math.max(least, length + 2 * MARGIN_PX)));
  const wanted = length + 2 * MARGIN_PX > size ? start - MARGIN_PX : start + (length - size) / 2;
  return [Math.round(Math.max(0, Math.min(wanted, limit - size))), size];
}

function fill({ data, width }: PNG, [left, top, right, bottom]: [number, number, number, number]): void {
  for (let y = top; y < bottom; y++) data.fill(OUTLINE, (y * width + left) * 4, (y * width + right) * 4);
}

/** Several pictures are stacked, each cut at the same place. Gives nothing if the place is in none of them. */
export function drawCrop(pictures: PNG[], box: Box, cssWidth: number): Buffer | undefined {
  const scale = (pictures.at(-1)?.width ?? 0) / cssWidth;
  const [fullWidth, fullHeight] = [
    Math.max(...pictures.map(({ width }) => width)),
    Math.max(...pictures.map(({ height }) => height)),
  ];
  const [left, top] = [Math.max(0, box.x * scale), Math.max(0, box.y * scale)];
  const right = Math.min(fullWidth, (box.x + box.width) * scale);
  const bottom = Math.min(fullHeight, (box.y + box.height) * scale);
  if (right <= left || bottom <= top) return undefined;
  const share = scale / pictures.length;
  const [x, width] = windowOn(left, right - left, [SMALLEST.width * scale, LARGEST.width * scale], fullWidth);
  const [y, height] = windowOn(top, bottom - top, [SMALLEST.height * share, LARGEST.height * share], fullHeight);
  const line = Math.ceil(2 * scale);
  const stride = height + 2 * line;
  const crop = new PNG({ width, height: stride * pictures.length - 2 * line });
  crop.data.fill(GAP);
  for (const [index, picture] of pictures.entries()) {
    const shown = [Math.min(width, picture.width - x), Math.min(height, picture.height - y)] as const;
    if (shown[0] > 0 && shown[1] > 0) PNG.bitblt(picture, crop, x, y, ...shown, 0, index * stride);
    const inside = (value: number, limit: number): number => Math.round(Math.max(0, Math.min(value, limit)));
    const [x0, x1] = [inside(left - x - 2 * line, width), inside(right - x + 2 * line, width)];
    const y0 = index * stride + inside(top - y - 2 * line, height);
    const y1 = index * stride + inside(bottom - y + 2 * line, height);
    fill(crop, [x0, y0, x1, Math.min(y0 + line, y1)]);
    fill(crop, [x0, Math.max(y1 - line, y0), x1, y1]);
    fill(crop, [x0, y0, Math.min(x0 + line, x1), y1]);
    fill(crop, [Math.max(x1 - line, x0), y0, x1, y1]);
  }
  return PNG.sync.write(crop, { filterType: 0, deflateLevel: 3, deflateStrategy: 0 });
}
