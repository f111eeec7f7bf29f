// Pure: which picture each differing part is taken from, when only some changes are accepted.
import type { Alignment } from "../../shared/alignment/alignment.js";
import { COLUMNS, eachDifference, growthOf, ROWS, scaled, shiftOf } from "../../shared/alignment/parts.js";
import type { Axis, Leaf, Side } from "../../shared/alignment/parts.js";
import { grown, type Box } from "../../shared/boxes.js";

/** A changed place, in CSS pixels. An accepted one is taken from the picture `after`. */
export interface Claim {
  box: Box;
  side: Side;
}

/** Letters reach a little past their boxes. */
const MARGIN_PX = 4;
const NEAR_PX = 48;
/** With more pixels that no change accounts for, something has moved that the alignment could not follow. */
const MAX_UNCLAIMED = { share: 0.1, pixels: 200 };

function gapAlong({ start, size }: Axis, a: Box, b: Box): number {
  return Math.max(0, a[start] - b[start] - b[size], b[start] - a[start] - a[size]);
}

function distance(a: Box, b: Box): number {
  return gapAlong(ROWS, a, b) + gapAlong(COLUMNS, a, b);
}

function nearest(claims: Claim[], box: Box): Claim | undefined {
  let best: Claim | undefined;
  for (const claim of claims) if (!best || distance(claim.box, box) < distance(best.box, box)) best = claim;
  return best;
}

export class Owners {
  readonly #alignment: Alignment;
  /** In device pixels, and the smallest first, since a label that lies on a changed card is its own change. */
  readonly #claims: Claim[];
  readonly #sides = new Map<Leaf, Set<Side>>();
  /** The claimed parts that grew or shrank by more than rounding, along each axis. */
  readonly #pushers = new Map<Axis, Claim[]>();
  #claimedPixels = 0;
  readonly #unclaimedPixels = new Map<Leaf, number>();

  constructor(alignment: Alignment, claims: Claim[]) {
    this.#alignment = alignment;
    this.#claims = claims
      .map(({ box, side }) => ({ box: scaled(grown(box, MARGIN_PX, MARGIN_PX), alignment.scale), side }))
      .toSorted((a, b) => a.box.width * a.box.height - b.box.width * b.box.height);
    for (const leaf of alignment.leaves) if (leaf.kind === "differs") this.#survey(leaf);
    // Blank space has no pixel to claim, so it goes with the change that it borders.
    for (const { leaf, reach } of alignment.pushes()) {
      const beside = this.#claims.filter(({ box }) => gapAlong(ROWS, box, reach) === 0);
      const claim = nearest(beside, leaf.after);
      if (claim && !this.#sides.has(leaf)) this.#sides.set(leaf, new Set([claim.side]));
    }
    for (const axis of [ROWS, COLUMNS]) {
      const resized = [...this.#sides].filter(([leaf]) => Math.abs(growthOf(leaf, axis)) > Math.ceil(alignment.scale));
      this.#pushers.set(
        axis,
        resized.flatMap(([leaf, sides]) => Array.from(sides, (side) => ({ box: leaf.after, side }))),
      );
    }
    if (this.#pushers.get(ROWS)?.length === 0) this.#pushers.set(ROWS, this.#findHiddenPusher());
  }

  /** False if the changes are tangled, so that no picture could have some of them alone. */
  get areSeparable(): boolean {
    let loose = 0;
    for (const [leaf, pixels] of this.#unclaimedPixels) {
      const isShared = this.#sides.get(leaf)?.size === 2;
      if (isShared && (growthOf(leaf, ROWS) !== 0 || growthOf(leaf, COLUMNS) !== 0)) return false;
      if (isShared || this.#isLoose(leaf)) loose += pixels;
    }
    const { scale } = this.#alignment;
    return loose <= Math.max(MAX_UNCLAIMED.pixels * scale ** 2, this.#claimedPixels * MAX_UNCLAIMED.share);
  }

  /** Nothing if the part has pixels of both. Then ask `sideAt`. */
  sideOf(leaf: Leaf): Side | undefined {
    const [side, other] = this.#sides.get(leaf) ?? [];
    if (side) return other ? undefined : side;
    return (nearest(this.#leadersOf(leaf), leaf.after) ?? nearest(this.#claims, leaf.after))?.side;
  }

  /** The side of all that moves content up or down, if that is one. Then every part has the height that it has there. */
  get layoutSide(): Side | undefined {
    const [side, other] = new Set(this.#pushers.get(ROWS)?.map((claim) => claim.side));
    return other ? undefined : side;
  }

  sideAt(x: number, y: number): Side | undefined {
    return (this.#claimAt(x, y) ?? nearest(this.#claims, { x, y, width: 0, height: 0 }))?.side;
  }

  /**
   * Over a gradient no row matches once it has moved. If all changes from there down are on one side, the picture can
   * still be cut in two above them.
   */
  #findHiddenPusher(): Claim[] {
    const loose = [...this.#unclaimedPixels].filter(([leaf, pixels]) => pixels > 0 && this.#isLoose(leaf));
    const top = loose.reduce((least, [{ after }]) => Math.min(least, after.y), Infinity);
    const claims = this.#claims.toSorted((a, b) => a.box.y - b.box.y);
    const rest = claims.slice(
      Math.max(
        0,
        claims.findLastIndex(({ box }) => box.y <= top),
      ),
    );
    return loose.length > 0 && rest.every(({ side }) => side === rest[0]?.side) ? rest : [];
  }

  #isLoose(leaf: Leaf): boolean {
    return !this.#sides.has(leaf) && this.#leadersOf(leaf).length === 0;
  }

  /** The changes that an unclaimed part may follow from: one on its own line, or one that pushed it. */
  #leadersOf(leaf: Leaf): Claim[] {
    const inLine = (claims: Claim[]): Claim[] => claims.filter(({ box }) => gapAlong(ROWS, box, leaf.after) === 0);
    const pushers = this.#pushers.get(ROWS) ?? [];
    const inColumn = pushers.filter(({ box }) => gapAlong(COLUMNS, box, leaf.after) === 0);
    const above = inColumn.filter(({ box }) => box.y <= leaf.after.y);
    // In content that has moved, what differs far from any change has only been rounded anew.
    const isNear = ({ box }: Claim): boolean =>
      shiftOf(leaf, ROWS) === 0 || distance(box, leaf.after) <= NEAR_PX * this.#alignment.scale;
    const sameLine = [inLine(this.#pushers.get(COLUMNS) ?? []), inLine(this.#claims).filter(isNear)];
    const choices = [...(growthOf(leaf, ROWS) === 0 ? sameLine : []), above, inColumn, pushers];
    return choices.find((claims) => claims.length > 0) ?? [];
  }

  #claimAt(x: number, y: number, claims = this.#claims): Claim | undefined {
    return claims.find(({ box }) => x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height);
  }

  #survey(leaf: Leaf): void {
    const { x, y, width, height } = leaf.after;
    const near = this.#claims.filter(({ box }) => distance(box, leaf.after) === 0);
    const sides = new Set<Side>();
    let unclaimed = 0;
    eachDifference(this.#alignment.pictures, leaf, (right, down) => {
      const claim = this.#claimAt(x + Math.min(right, width), y + Math.min(down, height), near);
      if (claim) sides.add(claim.side);
      if (claim) this.#claimedPixels++;
      else unclaimed++;
    });
    if (sides.size > 0) this.#sides.set(leaf, sides);
    this.#unclaimedPixels.set(leaf, unclaimed);
  }
}
