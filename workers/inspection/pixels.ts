import { PNG } from "pngjs";
import type { Picture } from "../checks/check.js";
import { luminance, type Color } from "../common/colors.js";
import type { Box } from "../common/page-messages.js";

/** A screenshot's pixels. Decoding costs more than all the checks, so it waits until one asks. */
export class Pixels implements Picture {
  readonly png: Buffer;
  readonly #cssWidth: number;
  #decoded: PNG | undefined;

  constructor(png: Buffer, cssWidth: number) {
    this.png = png;
    this.#cssWidth = cssWidth;
  }

  colorsIn(box?: Box, step = 1): { color: Color; count: number }[] {
    const { width, height, data } = (this.#decoded ??= PNG.sync.read(this.png, { checkCRC: false }));
    const scale = width / this.#cssWidth;
    const span = (start: number, length: number, limit: number): [number, number] => [
      Math.max(0, Math.ceil(start * scale)),
      Math.min(limit, Math.floor((start + length) * scale)),
    ];
    const [left, right] = box ? span(box.x, box.width, width) : [0, width];
    const [top, bottom] = box ? span(box.y, box.height, height) : [0, height];
    const counts = new Map<number, number>();
    for (let y = top; y < bottom; y += step) {
      for (let x = left; x < right; x += step) {
        const rgb = data.readUIntBE((y * width + x) * 4, 3);
        counts.set(rgb, (counts.get(rgb) ?? 0) + 1);
      }
    }
    return [...counts]
      .sort((a, b) => b[1] - a[1])
      .map(([rgb, count]) => ({ color: [rgb >> 16, (rgb >> 8) & 255, rgb & 255, 1], count }));
  }

  isLight(): boolean {
    const colors = this.colorsIn(undefined, 16);
    const balance = colors.reduce((sum, { color, count }) => sum + (luminance(color) > 0.4 ? count : -count), 0);
    return balance > 0;
  }
}
