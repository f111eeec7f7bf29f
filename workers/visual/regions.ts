// Pure: the places where two pictures differ, apart from what has only moved.
import type { PictureText } from "../../src/report/picture-texts.js";
import { hasMoved, type Alignment } from "../../src/shared/alignment/alignment.js";
import { ROWS, scaled, shiftOf, type Bitmap } from "../../src/shared/alignment/parts.js";
import { boxAround, type Box } from "../../src/shared/boxes.js";
import { toHex } from "../common/colors.js";

/** Changed pixels this near to each other are one place, in CSS pixels. */
const BLOCK_PX = 12;
const NEIGHBOURS = [-2, -1, 0, 1, 2].flatMap((x) => [-1, 0, 1].map((y) => [x, y] as const));
const AROUND = [-1, 0, 1].flatMap((x) => [-1, -0.5, 0, 0.5, 1].map((y) => [x, y] as const));
/** What moves by a fraction of a pixel leaves a few that no shift explains. */
const NOISE_PIXELS = 12;
const SHADES = 24;
const BLEND_SHADES = 2;

/** In device pixels. */
export type Shift = [x: number, y: number];

export interface Region {
  /** In CSS pixels. */
  box: Box;
  /** The commonest change of colour. */
  colors: [before: string, after: string];
  /** What has only moved or changed its shape has that change of colour both ways. */
  isRecolored: boolean;
}

export interface Compared {
  /** The old picture, with each part moved to where it is now. */
  before: Bitmap;
  after: Bitmap;
  isChanged(this: void, x: number, y: number): boolean;
  scale: number;
  alignment: Alignment;
  /** A baseline may lack its texts. */
  texts: { before: PictureText[] | undefined; after: PictureText[] };
}

function colorAt({ data, width, height }: Bitmap, x: number, y: number): number | undefined {
  return x < 0 || y < 0 || x >= width || y >= height ? undefined : data.readUIntBE((y * width + x) * 4, 3);
}

function commonest<T>(counts: Map<T, number>): [T, number] | undefined {
  let most: [T, number] | undefined;
  for (const entry of counts) if (entry[1] > (most?.[1] ?? 0)) most = entry;
  return most;
}

function count<T>(counts: Map<T, number>, key: T, more = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + more);
}

/** Whether the other picture has this pixel where a shift would put it. What passes the lower edge counts as found. */
function isFound(
  color: number | undefined,
  other: Bitmap,
  x: number,
  y: number,
  shifts: Shift[],
  sign: number,
): boolean {
  if (color === undefined) return shifts.length > 0;
  return shifts.some(([right, down]) => {
    const there = colorAt(other, x + sign * right, y + sign * down);
    if (there === undefined) return y + sign * down >= other.height && y < other.height + Math.abs(down);
    return [0, 8, 16].every((bits) => Math.abs(((color >> bits) & 255) - ((there >> bits) & 255)) <= SHADES);
  });
}

/** Whether the colour could be a blend of those around that pixel of the other picture. */
function isBlend(color: number | undefined, other: Bitmap, x: number, y: number, reach: number): boolean {
  const around = AROUND.flatMap(([right, down]) => colorAt(other, x + right, y + Math.trunc(down * reach)) ?? []);
  return [0, 8, 16].every((bits) => {
    const [shade, shades] = [((color ?? 0) >> bits) & 255, around.map((each) => (each >> bits) & 255)];
    return shade >= Math.min(...shades) - BLEND_SHADES && shade <= Math.max(...shades) + BLEND_SHADES;
  });
}

/** From there down, a shift by a fraction of a pixel may have rounded and smoothed each edge anew. */
function topOfMoved({ leaves }: Alignment): number {
  return leaves.reduce(
    (top, leaf) => (hasMoved(leaf) && shiftOf(leaf, ROWS) ? Math.min(top, leaf.after.y) : top),
    Infinity,
  );
}

interface Block {
  left: number;
  right: number;
  top: number;
  bottom: number;
  pixels: number;
  pairs: Map<number, number>;
}

function findBlocks(
  { before, after, isChanged, scale, alignment }: Compared,
  shifts: Shift[],
  columns: number,
): Map<number, Block> {
  const blocks = new Map<number, Block>();
  const [size, movedFrom, reach] = [BLOCK_PX * scale, topOfMoved(alignment), Math.ceil(scale)];
  for (let y = 0; y < Math.max(before.height, after.height); y++) {
    for (let x = 0; x < Math.max(before.width, after.width); x++) {
      if (!isChanged(x, y)) continue;
      const [old, now] = [colorAt(before, x, y), colorAt(after, x, y)];
      if (isFound(now, before, x, y, shifts, -1) && isFound(old, after, x, y, shifts, 1)) continue;
      if (y >= movedFrom && isBlend(now, before, x, y, reach) && isBlend(old, after, x, y, reach)) continue;
      const key = Math.floor(y / size) * columns + Math.floor(x / size);
      const block = blocks.get(key) ?? {
        left: x,
        right: x,
        top: y,
        bottom: y,
        pixels: 0,
        pairs: new Map<number, number>(),
      };
      blocks.set(key, block);
      [block.left, block.right, block.bottom] = [Math.min(block.left, x), Math.max(block.right, x), y];
      // A sample is enough to tell the colours.
      if (block.pixels++ % 5 === 0) count(block.pairs, (old ?? 0) * 2 ** 24 + (now ?? 0));
    }
  }
  return blocks;
}

function toRegion(blocks: Block[], scale: number): Region {
  const pairs = new Map<number, number>();
  for (const block of blocks) for (const [pair, pixels] of block.pairs) count(pairs, pair, pixels);
  const [pair = 0, pixels = 0] = commonest(pairs) ?? [];
  const [old, now] = [Math.floor(pair / 2 ** 24), pair % 2 ** 24];
  const hex = (color: number): string => toHex([color >> 16, (color >> 8) & 255, color & 255, 1]);
  const boxes = blocks.map(({ left, right, top, bottom }) => ({
    x: Math.floor(left / scale),
    y: Math.floor(top / scale),
    width: Math.ceil((right - left + 1) / scale),
    height: Math.ceil((bottom - top + 1) / scale),
  }));
  return {
    box: boxes.reduce((a, b) => boxAround([a, b])),
    colors: [hex(old), hex(now)],
    isRecolored: (pairs.get(now * 2 ** 24 + old) ?? 0) < pixels / 4,
  };
}

/** From the top down. `shifts` explain what has moved in a way that rows and columns cannot, such as over a gradient. */
export function findRegions(compared: Compared, shifts: Shift[]): Region[] {
  const columns = Math.ceil(Math.max(compared.before.width, compared.after.width) / (BLOCK_PX * compared.scale)) + 3;
  const blocks = findBlocks(compared, shifts, columns);
  const hasNoise = shifts.length > 0 || compared.alignment.leaves.some(hasMoved);
  const regions: Region[] = [];
  for (const first of blocks.keys()) {
    const keys = new Set([first]);
    for (const key of keys)
      for (const [x, y] of NEIGHBOURS) if (blocks.has(key + y * columns + x)) keys.add(key + y * columns + x);
    const joined = [...keys].flatMap((key) => blocks.get(key) ?? []);
    for (const key of keys) blocks.delete(key);
    const pixels = joined.reduce((sum, block) => sum + block.pixels, 0);
    if (!hasNoise || pixels > NOISE_PIXELS * compared.scale ** 2) regions.push(toRegion(joined, compared.scale));
  }
  return regions;
}

export function maskOf(boxes: Box[], { before, after, scale }: Compared): (x: number, y: number) => boolean {
  const [width, height] = [Math.max(before.width, after.width), Math.max(before.height, after.height)];
  const mask = new Uint8Array(width * height);
  const within = (length: number, limit: number): number => Math.max(0, Math.min(limit, Math.round(length * scale)));
  for (const box of boxes)
    for (let y = within(box.y, height); y < within(box.y + box.height, height); y++)
      mask.fill(1, y * width + within(box.x, width), y * width + within(box.x + box.width, width));
  return (x, y) => mask[y * width + x] === 1;
}

export function hasChangedPixel({ after, isChanged, scale }: Compared, box: Box): boolean {
  const { x, y, width, height } = scaled(box, scale);
  for (let row = Math.max(0, y); row < Math.min(y + height, after.height); row++)
    for (let column = Math.max(0, x); column < Math.min(x + width, after.width); column++)
      if (isChanged(column, row)) return true;
  return false;
}
