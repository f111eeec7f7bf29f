// Pure: two aligned pictures, and where a place of one lies in the other.
import { boxAround, type Box } from "../boxes.js";
import { align } from "./align.js";
import { COLUMNS, eachDifference, growthOf, leavesOf, pixelsOf, readerOf, ROWS, scaled, shiftOf } from "./parts.js";
import type { Bitmap, Both, Leaf, Part, Side } from "./parts.js";

/** What is gone leaves a line this thick. */
const SEAM_PX = 2;

/** A part that has grown or shrunk, and so moves what follows it. */
export interface Push {
  leaf: Leaf;
  /** With the margins around it, since nothing tells where in a margin the space was added. In device pixels. */
  reach: Box;
}

export function hasMoved(leaf: Leaf): boolean {
  return leaf.kind === "same" && (shiftOf(leaf, ROWS) !== 0 || shiftOf(leaf, COLUMNS) !== 0);
}

export class Alignment {
  readonly pictures: Both<Bitmap>;
  readonly root: Part;
  readonly leaves: Leaf[];
  /** Device pixels to a CSS pixel. */
  readonly scale: number;

  /** `twins` are the boxes of the texts that both pictures have, in CSS pixels. */
  constructor(pictures: Both<Bitmap>, scale: number, twins: Both<Box>[] = []) {
    [this.pictures, this.scale] = [pictures, scale];
    this.root = align(
      pictures,
      twins.map(({ before, after }) => ({ before: scaled(before, scale), after: scaled(after, scale) })),
    );
    this.leaves = leavesOf(this.root);
  }

  /** The old picture with each part moved to where it is now, so that only real changes differ. */
  movedBefore(): Bitmap {
    const { width, height, data } = this.pictures.after;
    const moved = { width, height, data: Buffer.from(data) };
    const pixels = pixelsOf(moved);
    const seam = Math.ceil(SEAM_PX * this.scale);
    for (const leaf of this.leaves.filter(({ kind }) => kind === "differs"))
      eachDifference(this.pictures, leaf, (right, down, color) => {
        const { after } = leaf;
        const x = after.x + (right < after.width ? right : after.width - 1 + (right % seam));
        const y = after.y + (down < after.height ? down : after.height - 1 + (down % seam));
        pixels[Math.max(0, Math.min(y, height - 1)) * width + Math.max(0, Math.min(x, width - 1))] = color;
      });
    return moved;
  }

  /** Where an old box, in CSS pixels, lies now. One that is gone shrinks to its seam. Nothing if it left the screen. */
  follow(box: Box): Box | undefined {
    const [x, y] = [(box.x + box.width / 2) * this.scale, (box.y + box.height / 2) * this.scale];
    const found = this.#locate("before", x, y);
    if (!found) return box;
    const { leaf, to } = found;
    if (leaf.kind === "slack") return undefined;
    const width = x - leaf.before.x > leaf.after.width && leaf.after.width === 0 ? 2 * SEAM_PX : box.width;
    const height = y - leaf.before.y >= leaf.after.height ? 2 * SEAM_PX : box.height;
    return {
      x: Math.round(to.x / this.scale - width / 2),
      y: Math.round(to.y / this.scale - height / 2),
      width,
      height,
    };
  }

  /** Where a box of the new picture lay in the old one, in CSS pixels. */
  traceBack(box: Box): Box {
    const { x, y, width, height } = scaled(box, this.scale);
    const corner = (left: number, top: number): Box => ({
      ...(this.#locate("after", left, top)?.to ?? { x: left, y: top }),
      width: 1,
      height: 1,
    });
    return scaled(boxAround([corner(x, y), corner(x + width - 1, y + height - 1)]), 1 / this.scale);
  }

  /** From the top down. A part that takes up an earlier shift is none, and nor is rounding by a pixel. */
  pushes(): Push[] {
    return this.leaves.flatMap((leaf) => {
      const shift = shiftOf(leaf, ROWS);
      const isPush = Math.abs(shift + growthOf(leaf, ROWS)) > Math.abs(shift) + Math.ceil(this.scale);
      return leaf.kind === "differs" && isPush ? { leaf, reach: this.#withMargins(leaf.after) } : [];
    });
  }

  #withMargins(box: Box): Box {
    const { after } = this.pictures;
    const read = readerOf(after, { ...box, y: 0, height: after.height });
    const repeats = (y: number): boolean => {
      for (let right = 0; right < box.width; right++) if (read(right, y) !== read(right, y - 1)) return false;
      return true;
    };
    let [top, bottom] = [box.y - 1, box.y + box.height + 1];
    while (top > 0 && repeats(top)) top--;
    while (bottom < after.height && repeats(bottom)) bottom++;
    return { ...box, y: top - 1, height: bottom - top + 2 };
  }

  #locate(side: Side, x: number, y: number): { leaf: Leaf; to: { x: number; y: number } } | undefined {
    const holds = ({ [side]: box }: Part): boolean =>
      x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
    let part: Part | undefined = this.root;
    while (part?.kind === "split") part = part.parts.find(holds);
    if (!part) return undefined;
    const [from, to] = side === "before" ? [part.before, part.after] : [part.after, part.before];
    return { leaf: part, to: { x: to.x + Math.min(x - from.x, to.width), y: to.y + Math.min(y - from.y, to.height) } };
  }
}
