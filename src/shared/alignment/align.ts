// Pure: finds what two pictures share, wherever it has moved to. It cuts them into rows, those into columns, and so on.
import { boxAround, boxesOverlap, type Box } from "../boxes.js";
import { cutAroundInsertion } from "./insertion.js";
import { trimColumns, withRoomAround } from "./margins.js";
import { matchLines, type Run } from "./lines.js";
import { COLUMNS, eachDifference, growthOf, hashLines, leavesOf, ROWS, shiftOf, slice } from "./parts.js";
import type { Axis, Bitmap, Both, Leaf, Part, Side, Split } from "./parts.js";

const MAX_DEPTH = 5;
/** A line of text is as tall, and a word as wide. */
const LEAST_MOVED = { y: 8, x: 32 };
/** So many changes may lie above a side bar, and span its width. */
const MAX_ABOVE_COLUMNS = 3;
const MARGIN_ROWS = 12;
/** Pages flow downwards, so columns must leave clearly less unexplained than rows do. */
const CLEARLY_LESS = 0.9;

function toSplit(axis: Axis, parts: Part[]): Split {
  const [first, last] = [parts[0] as Part, parts.at(-1) as Part];
  const [before, after] = [boxAround([first.before, last.before]), boxAround([first.after, last.after])];
  return { kind: "split", axis, parts, before, after };
}

/** Rows of a table can be equal by chance, while rounding makes the rows that belong together differ. */
function pinsIn(pair: Both<Box>, twins: Both<Box>[]): Run[] {
  const middleOf = ({ y, height }: Box): number => y + height / 2;
  return twins
    .filter(({ before, after }) => boxesOverlap(before, pair.before) && boxesOverlap(after, pair.after))
    .map(({ before, after }) => ({
      before: middleOf(before) - pair.before.y,
      after: middleOf(after) - pair.after.y,
      length: 0,
    }));
}

class Aligner {
  readonly #pictures: Both<Bitmap>;
  readonly #twins: Both<Box>[];
  readonly #inked = new Map<Leaf, boolean>();

  constructor(pictures: Both<Bitmap>, twins: Both<Box>[]) {
    [this.#pictures, this.#twins] = [pictures, twins];
  }

  /** The columns of a side bar and of the content beside it move apart, so that few whole rows match. */
  byRows(pair: Both<Box>, depth: number): Part {
    const rows = this.#cut(pair, ROWS, depth);
    const changed = rows.parts.flatMap(({ kind }, index) => (kind === "same" || kind === "slack" ? [] : index));
    if (depth > 0 || changed.length < 2) return rows;
    // A footer's edge may be rounded anew across the whole width.
    const lastTall = changed.findLast((index) => (rows.parts[index]?.after.height ?? 0) >= LEAST_MOVED.y) ?? 0;
    let [best, costToBeat] = [rows, this.#costOf(rows) * CLEARLY_LESS];
    for (const from of changed.slice(0, -1).slice(0, MAX_ABOVE_COLUMNS))
      for (const to of new Set(
        [rows.parts.length, (changed.at(-1) ?? 0) + 1, lastTall + 1].filter((end) => end > from),
      )) {
        const other = this.#withColumns(rows.parts, from, to);
        const cost = this.#costOf(other);
        if (cost < costToBeat) [best, costToBeat] = [other, cost];
      }
    return best;
  }

  /** Some rows above go along, so that an inserted row can start at its margin. */
  #withColumns(rows: Part[], from: number, to: number): Split {
    const above = rows[from - 1];
    const [kept, margin] =
      above?.kind === "same" ? this.#halves(above, ROWS, Math.max(0, above.after.height - MARGIN_ROWS)) : [];
    const head: Part[] = kept ? [...rows.slice(0, from - 1), { kind: "same", ...kept }] : rows.slice(0, from);
    const span = toSplit(ROWS, [...(margin ? [{ kind: "same" as const, ...margin }] : []), ...rows.slice(from, to)]);
    return toSplit(ROWS, [...head, this.#cut(span, COLUMNS, 1), ...rows.slice(to)]);
  }

  #hasInk(leaf: Leaf): boolean {
    let hasInk = this.#inked.get(leaf) ?? false;
    if (!this.#inked.has(leaf)) eachDifference(this.#pictures, leaf, () => (hasInk = true));
    this.#inked.set(leaf, hasInk);
    return hasInk;
  }

  /** How many rows it leaves unexplained, in both pictures. Pixels would let one recoloured panel outweigh all text. */
  #costOf(part: Part): number {
    const leaves = leavesOf(part).filter((leaf) => leaf.kind === "differs" && this.#hasInk(leaf));
    const countRows = (side: Side): number =>
      new Set(leaves.flatMap(({ [side]: { y, height } }) => Array.from({ length: height }, (_, down) => y + down)))
        .size;
    return countRows("before") + countRows("after");
  }

  #isCutOff({ before, after }: Both<Box>): boolean {
    const { height } = this.#pictures.after;
    return [before.y + before.height, after.y + after.height, this.#pictures.before.height].every(
      (end) => end === height,
    );
  }

  #findRuns(pair: Both<Box>, axis: Axis): Run[] {
    const shared = { [axis.crossSize]: Math.min(pair.before[axis.crossSize], pair.after[axis.crossSize]) };
    const lines = hashLines(this.#pictures.after, { ...pair.after, ...shared }, axis);
    const runs = matchLines(hashLines(this.#pictures.before, { ...pair.before, ...shared }, axis), lines, {
      leastMoved: LEAST_MOVED[axis.start],
      isCutOff: axis === ROWS && this.#isCutOff(pair),
      pins: axis === ROWS ? pinsIn(pair, this.#twins) : [],
    });
    // Columns of unequal height are a side bar and its content, which move only up and down.
    const mayMove = growthOf(pair, ROWS) === 0 || growthOf(pair, COLUMNS) !== 0;
    return axis === ROWS ? withRoomAround(runs) : trimColumns(runs, lines, mayMove);
  }

  /** Lines are matched only as far as the shorter side goes. Gives nothing for columns with more than blank below that. */
  #matched(pair: Both<Box>, axis: Axis): Part | undefined {
    const cross = axis === ROWS ? COLUMNS : ROWS;
    if (growthOf(pair, cross) === 0) return { kind: "same", ...pair };
    const shared = Math.min(pair.before[cross.size], pair.after[cross.size]);
    const [same, rest] = this.#halves(pair, cross, shared);
    const extra: Leaf = { kind: "differs", ...rest };
    const isSlack = (cross === ROWS && this.#isCutOff(pair)) || !this.#hasInk(extra);
    if (!isSlack && axis === COLUMNS) return undefined;
    return toSplit(cross, [{ kind: "same", ...same }, isSlack ? { ...extra, kind: "slack" } : extra]);
  }

  #halves({ before, after }: Both<Box>, axis: Axis, at: number): [Both<Box>, Both<Box>] {
    return [
      { before: slice(before, axis, 0, at), after: slice(after, axis, 0, at) },
      { before: slice(before, axis, at, before[axis.size]), after: slice(after, axis, at, after[axis.size]) },
    ];
  }

  /** A new row may lie right beside a reworded one, with no equal row between them. */
  #aroundInsertion(pair: Both<Box>, depth: number): Part | undefined {
    const thirds = cutAroundInsertion(this.#pictures, pair, pinsIn(pair, this.#twins));
    return (
      thirds &&
      toSplit(
        ROWS,
        thirds.flatMap((third) => this.#unmatched(third, ROWS, depth, false)),
      )
    );
  }

  #unmatched(pair: Both<Box>, axis: Axis, depth: number, isWhole: boolean): Part[] {
    const shared = Math.min(pair.before[axis.size], pair.after[axis.size]);
    if (shared === 0 && growthOf(pair, axis) === 0) return [];
    if (axis === ROWS && shiftOf(pair, ROWS) !== 0 && this.#isCutOff(pair)) {
      const [inside, past] = this.#halves(pair, ROWS, shared);
      return [...this.#unmatched(inside, axis, depth, isWhole), { kind: "slack", ...past }];
    }
    if (shared === 0 || depth >= MAX_DEPTH) return [{ kind: "differs", ...pair }];
    // Where nothing matched, the other way has been tried just before.
    const isSpent = isWhole && depth > 0;
    if (axis === COLUMNS) return [isSpent ? { kind: "differs", ...pair } : this.byRows(pair, depth + 1)];
    const columns: Part = isSpent ? { kind: "differs", ...pair } : this.#cut(pair, COLUMNS, depth + 1);
    const rows = this.#aroundInsertion(pair, depth + 1);
    return [rows && this.#costOf(rows) * CLEARLY_LESS <= this.#costOf(columns) ? rows : columns];
  }

  #cut(pair: Both<Box>, axis: Axis, depth: number): Split {
    const runs = this.#findRuns(pair, axis);
    const between = (from: Both<number>, to: Both<number>): Both<Box> => ({
      before: slice(pair.before, axis, from.before, to.before),
      after: slice(pair.after, axis, from.after, to.after),
    });
    const parts: Part[] = [];
    let from = { before: 0, after: 0 };
    for (const run of runs) {
      const to = { before: run.before + run.length, after: run.after + run.length };
      const matched = this.#matched(between(run, to), axis);
      if (!matched) continue;
      parts.push(...this.#unmatched(between(from, run), axis, depth, false), matched);
      from = to;
    }
    const end = { before: pair.before[axis.size], after: pair.after[axis.size] };
    parts.push(...this.#unmatched(between(from, end), axis, depth, parts.length === 0));
    return toSplit(axis, parts);
  }
}

/** `twins` are places that are known to be the same thing in both pictures. */
export function align(pictures: Both<Bitmap>, twins: Both<Box>[]): Part {
  const whole = ({ width, height }: Bitmap): Box => ({ x: 0, y: 0, width, height });
  return new Aligner(pictures, twins).byRows({ before: whole(pictures.before), after: whole(pictures.after) }, 0);
}
