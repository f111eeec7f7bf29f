// Pure: trims runs of equal lines, so that a cut falls in a margin and not in a text.
import type { Run } from "./lines.js";

/** A narrower gap between two changes is one between letters. */
const LEAST_GUTTER = 8;
const ROOM_ROWS = 12;

/** Rows of a list may start with the same word. A cut after it would part each text from its own start. */
function withinGutters({ after: from, length }: Run, columns: number[]): Run[] {
  const isGutter = (start: number): boolean => new Set(columns.slice(start, start + LEAST_GUTTER)).size === 1;
  let [start, end] = [from, from + length];
  if (from > 0) while (start + LEAST_GUTTER <= end && !isGutter(start)) start++;
  if (end < columns.length) while (end - LEAST_GUTTER >= start && !isGutter(end - LEAST_GUTTER)) end--;
  return end - start >= LEAST_GUTTER ? [{ before: start, after: start, length: end - start }] : [];
}

export function trimColumns(runs: Run[], columns: number[], mayMove: boolean): Run[] {
  const inPlace = runs.filter(({ before, after }) => before === after);
  if (!mayMove || inPlace.length === runs.length) return inPlace.flatMap((run) => withinGutters(run, columns));
  return runs.filter(({ after, length }) => length >= LEAST_GUTTER || after === 0 || after + length === columns.length);
}

/**
 * A change that has grown keeps some of the rows around it. New words may reach lower than the old, and a new row of a
 * table starts above its first differing pixel.
 */
export function withRoomAround(runs: Run[]): Run[] {
  const hasGrown = (above: Run | undefined, below: Run | undefined): boolean => {
    const { before = 0, after = 0, length = 0 } = above ?? {};
    const [old, now] = below ? [below.before - before - length, below.after - after - length] : [0, 0];
    return old > 0 && now > 0 && old !== now;
  };
  return runs.map((run, index) => {
    const most = (run.length - 1) >> 1;
    const top = hasGrown(runs[index - 1], run) ? Math.min(ROOM_ROWS, most) : 0;
    const bottom = hasGrown(run, runs[index + 1]) ? Math.min(ROOM_ROWS, most) : 0;
    return { before: run.before + top, after: run.after + top, length: run.length - top - bottom };
  });
}
