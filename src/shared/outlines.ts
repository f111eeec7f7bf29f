// Pure: marks places in a picture.
import type { PNG } from "pngjs";
import type { Box } from "./boxes.js";

const OUTLINE = Buffer.from([255, 45, 120, 255]);

export type Edges = [left: number, top: number, right: number, bottom: number];

function fill({ data, width }: PNG, [left, top, right, bottom]: Edges): void {
  for (let y = top; y < bottom; y++) data.fill(OUTLINE, (y * width + left) * 4, (y * width + right) * 4);
}

/** Just inside these edges, which must lie in the picture. */
export function drawFrame(picture: PNG, [x0, y0, x1, y1]: Edges, line: number): void {
  fill(picture, [x0, y0, x1, Math.min(y0 + line, y1)]);
  fill(picture, [x0, Math.max(y1 - line, y0), x1, y1]);
  fill(picture, [x0, y0, Math.min(x0 + line, x1), y1]);
  fill(picture, [Math.max(x1 - line, x0), y0, x1, y1]);
}

/** The boxes are in CSS pixels. What lies outside the picture gets no outline. */
export function drawOutlines(picture: PNG, boxes: Box[], cssWidth: number): void {
  const scale = picture.width / cssWidth;
  const line = Math.ceil(2 * scale);
  const inside = (value: number, limit: number): number => Math.round(Math.max(0, Math.min(value, limit)));
  for (const { x, y, width, height } of boxes) {
    const [left, right] = [
      inside(x * scale - 2 * line, picture.width),
      inside((x + width) * scale + 2 * line, picture.width),
    ];
    const [top, bottom] = [
      inside(y * scale - 2 * line, picture.height),
      inside((y + height) * scale + 2 * line, picture.height),
    ];
    if (right > left && bottom > top) drawFrame(picture, [left, top, right, bottom], line);
  }
}
