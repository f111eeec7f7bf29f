// Pure: the diff picture. What has changed is red, and what has only moved is blue.
import type { Tolerance } from "../../src/config/schema/cell-options.js";
import { hasMoved, type Alignment } from "../../src/shared/alignment/alignment.js";
import { readerOf, type Bitmap, type Leaf } from "../../src/shared/alignment/parts.js";
import type { Box } from "../../src/shared/boxes.js";
import { encodePicture } from "../../src/shared/pictures.js";
import { difference } from "./diff.js";
import type { Compared } from "./regions.js";

type Color = [red: number, green: number, blue: number];

const MOVED_INK: Color = [29, 91, 214];
const MOVED_GROUND: Color = [226, 237, 255];
const NEW_SPACE: Color = [255, 222, 222];
/** A smaller step between two pixels is a gradient's, and no edge. */
const EDGE_SHADES = 24;

function paint({ data, width }: Bitmap, box: Box, colorAt: (x: number, y: number) => Color | undefined): void {
  for (let y = box.y; y < box.y + box.height; y++)
    for (let x = box.x; x < box.x + box.width; x++) {
      const color = colorAt(x, y);
      if (color) data.set(color, (y * width + x) * 4);
    }
}

function isEdge(a: number, b: number): boolean {
  return a !== b && Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)) > EDGE_SHADES;
}

export function alignedDiff(
  alignment: Alignment,
  tolerance: Tolerance,
): { png: Buffer; compared: Omit<Compared, "texts"> } {
  const { pictures, scale, leaves } = alignment;
  const { after } = pictures;
  const before = alignment.movedBefore();
  const { isChanged, picture } = difference(before, after, tolerance);
  const drawn = { ...picture, data: Buffer.from(picture.data) };
  const read = readerOf(after, { x: 0, y: 0, width: after.width, height: after.height });
  const movedColor = (x: number, y: number): Color =>
    isEdge(read(x, y), read(x + 1, y)) || isEdge(read(x, y), read(x, y + 1)) ? MOVED_INK : MOVED_GROUND;
  const hasComeIntoView = ({ kind, after: box }: Leaf): boolean =>
    kind === "slack" && box.y + box.height === after.height;
  for (const leaf of leaves.filter((each) => hasMoved(each) || hasComeIntoView(each)))
    paint(drawn, leaf.after, (x, y) => (isChanged(x, y) ? undefined : movedColor(x, y)));
  for (const { leaf } of alignment.pushes())
    paint(drawn, leaf.after, (x, y) => (isChanged(x, y) ? undefined : NEW_SPACE));
  return {
    png: encodePicture(drawn, 3),
    compared: { before, after, isChanged, scale, alignment },
  };
}
