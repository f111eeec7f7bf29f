// Pure: the picture that a page would give if it had only some of its changes.
import type { Alignment } from "../../shared/alignment/alignment.js";
import { COLUMNS, eachDifference, growthOf, pixelsOf, ROWS } from "../../shared/alignment/parts.js";
import type { Bitmap, Leaf, Part, Side, Split } from "../../shared/alignment/parts.js";
import type { Box } from "../../shared/boxes.js";
import { Owners, type Claim } from "./owners.js";

interface Size {
  width: number;
  height: number;
}

/** A part of the new picture, which can draw itself into the room that it gets. */
interface Piece extends Size {
  /** It can be cut short or drawn out. */
  isElastic: boolean;
  draw(room: Box): void;
}

class Composer {
  readonly #alignment: Alignment;
  readonly #owners: Owners;
  readonly #layoutSide: Side | undefined;
  #canvas: Bitmap = { width: 0, height: 0, data: Buffer.alloc(0) };

  constructor(alignment: Alignment, owners: Owners) {
    [this.#alignment, this.#owners, this.#layoutSide] = [alignment, owners, owners.layoutSide];
  }

  compose(): Bitmap {
    const { before, after } = this.#alignment.pictures;
    const whole = this.#pieceOf(this.#alignment.root);
    // Two pictures of one size are of the screen, which does not grow with its content.
    const width = before.width === after.width ? after.width : whole.width;
    const height = before.height === after.height ? after.height : whole.height;
    this.#canvas = { width, height, data: Buffer.alloc(width * height * 4) };
    whole.draw({ x: 0, y: 0, width, height });
    return this.#canvas;
  }

  #pieceOf(part: Part): Piece {
    return part.kind === "split" ? this.#joined(part) : this.#cutOut(part);
  }

  #cutOut(leaf: Leaf): Piece {
    const larger = growthOf(leaf, ROWS) + growthOf(leaf, COLUMNS) < 0 ? "before" : "after";
    const side = leaf.kind === "differs" ? this.#owners.sideOf(leaf) : larger;
    const { width } = leaf[side ?? "after"];
    const { height } = leaf[(leaf.kind === "differs" && this.#layoutSide) || (side ?? "after")];
    const draw = (room: Box): void => {
      this.#copy(side ?? "after", leaf[side ?? "after"], room);
      if (!side) this.#restoreRejected(leaf, room);
    };
    return { width, height, isElastic: leaf.kind === "slack", draw };
  }

  #joined(split: Split): Piece {
    const { start, size, crossSize } = split.axis;
    const pieces = split.parts.map((part) => this.#pieceOf(part));
    const firm = pieces.filter(({ isElastic }) => !isElastic);
    const isSlack = (index: number): boolean => split.parts[index]?.kind === "slack";
    const length = pieces.reduce((sum, piece, index) => sum + (isSlack(index) ? 0 : piece[size]), 0);
    const old = split.before[crossSize];
    const laidOut = split.axis === COLUMNS && this.#layoutSide ? split[this.#layoutSide].height : undefined;
    const breadth =
      split.axis === ROWS && old === split.after[crossSize]
        ? old
        : this.#breadthOf(
            firm.map((piece) => piece[crossSize]),
            old,
          );
    const draw = (room: Box): void => {
      let used = 0;
      for (const [index, piece] of pieces.entries()) {
        const left = room[size] - used;
        const given = index === pieces.length - 1 ? left : Math.min(left, piece[size]);
        piece.draw({ ...room, [start]: room[start] + used, [size]: given });
        used += given;
      }
    };
    const lengths = { [size]: length, [crossSize]: laidOut ?? breadth } as unknown as Size;
    return { ...lengths, isElastic: isSlack(pieces.length - 1), draw };
  }

  /** Of pieces side by side, the one that has changed the most sets it. Where they differ by rounding, most of them do. */
  #breadthOf(breadths: number[], old: number): number {
    const sorted = breadths.toSorted((a, b) => Math.abs(b - old) - Math.abs(a - old));
    const alike = sorted.filter(
      (breadth) => Math.abs(breadth - (sorted[0] ?? old)) <= Math.ceil(this.#alignment.scale),
    );
    return alike[alike.length >> 1] ?? old;
  }

  /** Room that the source does not fill gets its last line again. */
  #copy(side: Side, from: Box, room: Box): void {
    const source = this.#alignment.pictures[side];
    const [pixels, canvas] = [pixelsOf(source), pixelsOf(this.#canvas)];
    for (let down = 0; down < room.height; down++) {
      const row = Math.max(0, from.y + Math.min(down, from.height - 1)) * source.width;
      const target = (room.y + down) * this.#canvas.width + room.x;
      for (let right = 0; right < room.width; right++)
        canvas[target + right] = pixels[row + Math.max(0, from.x + Math.min(right, from.width - 1))] ?? 0;
    }
  }

  #restoreRejected(leaf: Leaf, room: Box): void {
    const canvas = pixelsOf(this.#canvas);
    eachDifference(this.#alignment.pictures, leaf, (right, down, oldColor) => {
      const isInRoom = right < room.width && down < room.height;
      if (isInRoom && this.#owners.sideAt(leaf.after.x + right, leaf.after.y + down) === "before")
        canvas[(room.y + down) * this.#canvas.width + room.x + right] = oldColor;
    });
  }
}

/** Gives nothing if the changes cannot be told apart. */
export function compose(alignment: Alignment, claims: Claim[]): Bitmap | undefined {
  const owners = new Owners(alignment, claims);
  return owners.areSeparable ? new Composer(alignment, owners).compose() : undefined;
}
