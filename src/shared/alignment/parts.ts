// Pure: an alignment cuts two pictures into parts that belong together. All lengths are in device pixels.
import type { Box } from "../boxes.js";

export interface Bitmap {
  width: number;
  height: number;
  /** Four bytes a pixel. */
  data: Buffer;
}

export type Side = "before" | "after";
export type Both<T> = Record<Side, T>;

export const ROWS = { start: "y", size: "height", crossStart: "x", crossSize: "width" } as const;
export const COLUMNS = { start: "x", size: "width", crossStart: "y", crossSize: "height" } as const;
export type Axis = typeof ROWS | typeof COLUMNS;

export interface Leaf extends Both<Box> {
  /** Slack is no change: what a shift took past the screen's edge, or the blank end of a column beside one that grew. */
  kind: "same" | "differs" | "slack";
}

export interface Split extends Both<Box> {
  kind: "split";
  axis: Axis;
  parts: Part[];
}

export type Part = Leaf | Split;

export function leavesOf(part: Part): Leaf[] {
  return part.kind === "split" ? part.parts.flatMap(leavesOf) : [part];
}

export function pixelsOf({ data }: Bitmap): Uint32Array {
  return new Uint32Array(data.buffer, data.byteOffset, data.length / 4);
}

type Reader = (right: number, down: number) => number;

/** Reads a box's pixels from its corner. Past its end it repeats the line that follows. */
export function readerOf(picture: Bitmap, box: Box): Reader {
  const pixels = pixelsOf(picture);
  const lastX = Math.min(box.x + box.width, picture.width - 1);
  const lastY = Math.min(box.y + box.height, picture.height - 1);
  return (right, down) => pixels[Math.min(box.y + down, lastY) * picture.width + Math.min(box.x + right, lastX)] ?? 0;
}

/** A side that is too short goes on with one of the lines around it: the one that is most like what the other has there. */
function groundedReader(pictures: Both<Bitmap>, pair: Both<Box>, side: Side): Reader {
  const [box, other] = [pair[side], side === "before" ? ("after" as const) : ("before" as const)];
  const [own, long] = [readerOf(pictures[side], box), pair[other]];
  if (long.height <= box.height) return own;
  const opposite = readerOf(pictures[other], long);
  const samples = [box.height, (box.height + long.height) >> 1, long.height - 1];
  const [ground = own] = [box.y + box.height, box.y + box.height - 1, box.y - 1]
    .map((y) => {
      const line = readerOf(pictures[side], { ...box, y: Math.max(0, y), height: 0 });
      let misses = 0;
      for (const down of samples)
        for (let right = 0; right < box.width; right++) misses += Number(line(right, 0) !== opposite(right, down));
      return { line, misses };
    })
    .toSorted((a, b) => a.misses - b.misses)
    .map(({ line }) => line);
  return (right, down) => (down < box.height ? own(right, down) : ground(right, 0));
}

/** Visits each pixel that differs, by its distance from the part's corner. That may lie past the end of one side. */
export function eachDifference(
  pictures: Both<Bitmap>,
  pair: Both<Box>,
  visit: (right: number, down: number, oldColor: number) => void,
): void {
  const [old, now] = [groundedReader(pictures, pair, "before"), groundedReader(pictures, pair, "after")];
  const [width, height] = [
    Math.max(pair.before.width, pair.after.width),
    Math.max(pair.before.height, pair.after.height),
  ];
  for (let down = 0; down < height; down++)
    for (let right = 0; right < width; right++) {
      const color = old(right, down);
      if (color !== now(right, down)) visit(right, down, color);
    }
}

/** Each has 53 bits, so that two of a tall page's rows do not collide. */
export function hashLines(picture: Bitmap, box: Box, axis: Axis): number[] {
  const pixels = new Int32Array(picture.data.buffer, picture.data.byteOffset, picture.data.length / 4);
  const [low, high] = [new Int32Array(box[axis.size]), new Int32Array(box[axis.size])];
  const { width } = box;
  const step = axis === ROWS ? 0 : 1;
  for (let down = 0; down < box.height; down++) {
    const start = (box.y + down) * picture.width + box.x;
    const repeats = (): boolean =>
      picture.data.compare(
        picture.data,
        (start - picture.width) * 4,
        (start - picture.width + width) * 4,
        start * 4,
        (start + width) * 4,
      ) === 0;
    // Most rows of a page repeat the one above.
    if (step === 0 && down > 0 && repeats()) {
      [low[down], high[down]] = [low[down - 1] as number, high[down - 1] as number];
      continue;
    }
    for (let at = start, line = step === 0 ? down : 0; at < start + width; at++, line += step) {
      const mixed = Math.imul((low[line] as number) ^ (pixels[at] as number), 0x9e3779b1);
      low[line] = mixed ^ (mixed >>> 15);
      high[line] = Math.imul((high[line] as number) + mixed, 0x85ebca6b);
    }
  }
  return Array.from(low, (bits, line) => (bits >>> 0) * 2 ** 21 + ((high[line] as number) >>> 11));
}

export function slice(box: Box, { start, size }: Axis, from: number, to: number): Box {
  return { ...box, [start]: box[start] + from, [size]: to - from };
}

export function shiftOf({ before, after }: Both<Box>, { start }: Axis): number {
  return after[start] - before[start];
}

export function growthOf({ before, after }: Both<Box>, { size }: Axis): number {
  return after[size] - before[size];
}

export function scaled({ x, y, width, height }: Box, factor: number): Box {
  const [left, top] = [Math.floor(x * factor), Math.floor(y * factor)];
  return {
    x: left,
    y: top,
    width: Math.ceil((x + width) * factor) - left,
    height: Math.ceil((y + height) * factor) - top,
  };
}
