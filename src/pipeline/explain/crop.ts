// Pure: cuts a place out of a picture at its own scale, with some of its surroundings, and outlines it.
import { PNG } from "pngjs";
import type { Box } from "../../shared/boxes.js";
import { drawFrame, type Edges } from "../../shared/outlines.js";
import { encodePicture } from "../../shared/pictures.js";

/** In CSS pixels. Past the larger size, text would be too small to read once the crop is fitted to a card. */
const SMALLEST = { width: 390, height: 200 };
const LARGEST = { width: 640, height: 360 };
/** Of those heights, for each of two pictures. */
const SHARE_OF_PAIR = 0.65;
const MARGIN_PX = 24;
const GAP = Buffer.from([128, 128, 128, 255]);

/** The start and length of the window on one axis. Of a place that is too large, it shows the start. */
function windowOn(start: number, length: number, [least, most]: [number, number], limit: number): [number, number] {
  const size = Math.round(Math.min(limit, most, Math.max(least, length + 2 * MARGIN_PX)));
  const wanted = length + 2 * MARGIN_PX > size ? start - MARGIN_PX : start + (length - size) / 2;
  return [Math.round(Math.max(0, Math.min(wanted, limit - size))), size];
}

export interface Shown {
  picture: PNG;
  /** In CSS pixels. */
  box: Box;
}

/** The last picture sets the window. Others are stacked above it, each cut where it has the same place. */
export function drawCrop(views: Shown[], cssWidth: number): Buffer | undefined {
  const last = views.at(-1);
  if (!last) return undefined;
  const scale = last.picture.width / cssWidth;
  const fullWidth = Math.max(...views.map(({ picture }) => picture.width));
  const fullHeight = Math.max(...views.map(({ picture }) => picture.height));
  const edgesOf = ({ x, y, width, height }: Box): Edges => [
    Math.max(0, x * scale),
    Math.max(0, y * scale),
    Math.min(fullWidth, (x + width) * scale),
    Math.min(fullHeight, (y + height) * scale),
  ];
  const [left, top, right, bottom] = edgesOf(last.box);
  if (right <= left || bottom <= top) return undefined;
  const share = scale * (views.length > 1 ? SHARE_OF_PAIR : 1);
  const tallest = Math.max(...views.map(({ box }) => Math.min(box.height * scale, fullHeight - top)));
  const [x, width] = windowOn(left, right - left, [SMALLEST.width * scale, LARGEST.width * scale], fullWidth);
  const [y, height] = windowOn(top, tallest, [SMALLEST.height * share, LARGEST.height * share], fullHeight);
  const line = Math.ceil(2 * scale);
  const stride = height + 2 * line;
  const crop = new PNG({ width, height: stride * views.length - 2 * line });
  crop.data.fill(GAP);
  const inside = (value: number, limit: number): number => Math.round(Math.max(0, Math.min(value, limit)));
  for (const [index, { picture, box }] of views.entries()) {
    const edges = edgesOf(box);
    const from = inside(y + edges[1] - top, picture.height - height);
    const shown = [Math.min(width, picture.width - x), Math.min(height, picture.height - from)] as const;
    if (shown[0] > 0 && shown[1] > 0) PNG.bitblt(picture, crop, x, from, ...shown, 0, index * stride);
    const [x0, x1] = [inside(edges[0] - x - 2 * line, width), inside(edges[2] - x + 2 * line, width)];
    const y0 = index * stride + inside(edges[1] - from - 2 * line, height);
    const y1 = index * stride + inside(edges[3] - from + 2 * line, height);
    drawFrame(crop, [x0, y0, x1, y1], line);
  }
  return encodePicture(crop, 3);
}
