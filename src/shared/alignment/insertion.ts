// Pure: in a changed part that has also grown or shrunk, finds where the extra rows are. No row of it matches, so this
// goes by which rows are most alike.
import type { Box } from "../boxes.js";
import type { Run } from "./lines.js";
import { COLUMNS, growthOf, readerOf, ROWS, slice, type Bitmap, type Both } from "./parts.js";

/** How many of the shorter side's rows lie above them. Nothing if no margin sets them off from the others. */
function findInsertion(pictures: Both<Bitmap>, pair: Both<Box>, pins: Run[]): number | undefined {
  const [short, long] =
    pair.before.height < pair.after.height ? (["before", "after"] as const) : (["after", "before"] as const);
  const [readShort, readLong] = [readerOf(pictures[short], pair[short]), readerOf(pictures[long], pair[long])];
  const { width, height } = pair[short];
  const extra = pair[long].height - height;
  const columns = Array.from({ length: width }, (_, right) => right);
  const areEqual = (one: number, other: number): boolean =>
    columns.every((right) => readLong(right, one) === readLong(right, other));
  const isMargin = (row: number): boolean =>
    row === 0 || row === pair[long].height || [-2, -1, 0].some((up) => areEqual(row + up, row + up + 1));
  // Any two lines of text share their ground, so only shared edges count.
  const countShared = (row: number, longRow: number): number =>
    columns.filter((right) => {
      const [color, next] = [readShort(right, row), readShort(right + 1, row)];
      return color !== next && color === readLong(right, longRow) && next === readLong(right + 1, longRow);
    }).length;
  const keepsPins = (above: number): boolean =>
    pins.every(
      (pin) => pin[short] >= height || pin[short] < 0 || pin[long] - pin[short] > extra / 2 === pin[short] >= above,
    );
  let best: { above: number; score: number } | undefined;
  // Only the differences between the scores matter, so the first counts as none.
  for (let above = 0, score = 0; above <= height; above++) {
    if (score >= (best?.score ?? -Infinity) && isMargin(above) && isMargin(above + extra) && keepsPins(above))
      best = { above, score };
    score += countShared(above, above) - countShared(above, above + extra);
  }
  return best?.above;
}

/** The rows above the extra ones, those, and the rows below. */
export function cutAroundInsertion(pictures: Both<Bitmap>, pair: Both<Box>, pins: Run[]): Both<Box>[] | undefined {
  const above =
    growthOf(pair, ROWS) !== 0 && growthOf(pair, COLUMNS) === 0 ? findInsertion(pictures, pair, pins) : undefined;
  if (above === undefined) return undefined;
  const below = Math.min(pair.before.height, pair.after.height) - above;
  const third = (box: Box, index: number): Box => {
    const edges = [0, above, box.height - below, box.height];
    return slice(box, ROWS, edges[index] ?? 0, edges[index + 1] ?? 0);
  };
  return [0, 1, 2].map((index) => ({ before: third(pair.before, index), after: third(pair.after, index) }));
}
