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
    const { width, data } = this.#decode();
    const { left, right, top, bottom } = this.#spanOf(box);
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

  /** The mean over a box, from 0 where the two are the same to 1 for black against white. */
  differenceFrom(other: Pixels, box: Box): number {
    const [{ width, data }, theirs] = [this.#decode(), other.#decode().data];
    const { left, right, top, bottom } = this.#spanOf(box);
    let sum = 0;
    for (let y = top; y < bottom; y++)
      for (let at = (y * width + left) * 4 + 1; at < (y * width + right) * 4; at += 4)
        sum += Math.abs((data[at] ?? 0) - (theirs[at] ?? 0));
    return sum / 255 / Math.max(1, (right - left) * (bottom - top));
  }

  isLight(): boolean {
    const colors = this.colorsIn(undefined, 16);
    const balance = colors.reduce((sum, { color, count }) => sum + (luminance(color) > 0.4 ? count : -count), 0);
    return balance > 0;
  }

  #decode(): PNG {
    return (this.#decoded ??= PNG.sync.read(this.png, { checkCRC: false }));
  }

  #spanOf(box: Box | undefined): Record<"left" | "right" | "top" | "bottom", number> {
    const { width, height } = this.#decode();
    if (!box) return { left: 0, right: width, top: 0, bottom: height };
    const scale = width / this.#cssWidth;
    const from = (start: number): number => Math.max(0, Math.ceil(start * scale));
    const to = (end: number, limit: number): number => Math.min(limit, Math.floor(end * scale));
    return {
      left: from(box.x),
      right: to(box.x + box.width, width),
      top: from(box.y),
      bottom: to(box.y + box.height, height),
    };
  }
}
