// Pure: what has become of each cause from one scan to the next.
import { findCauses, type FoundCause } from "../report/causes/causes.js";
import { cellName } from "../report/cell-id.js";
import { cellsOf, type FinishedScan } from "../report/records.js";
import type { Cause } from "../report/schema.js";
import { newsOf, type NewsItem } from "./news.js";

/** An "unconfirmed" cause is gone, and so are its cells, or they no longer get as far as to show it. */
export type CauseNews = Record<"fixed" | "left" | "new" | "unconfirmed", Cause[]>;

/** A cause's id changes with a renamed class, so what counts is what its cells have lost and gained. */
export function compareCauses(before: FinishedScan, after: FinishedScan): CauseNews {
  const earlier = new Map(cellsOf(before).map((record) => [cellName(record.execution), record]));
  const byCell = new Map(
    cellsOf(after).map((record) => {
      const old = earlier.get(cellName(record.execution));
      const news = newsOf(
        old && { record: old, known: before.records.known },
        { record, known: after.records.known },
        true,
      );
      return [cellName(record.execution), news];
    }),
  );
  const isIn = (status: NewsItem["status"], { record, bug: [root] }: FoundCause["sightings"][number]): boolean =>
    byCell
      .get(cellName(record.execution))
      ?.some(
        (item) =>
          item.status === status && item.label === root.label && (!root.finding || item.message === root.message),
      ) ?? false;
  const [was = [], now = []] = [before, after].map((scan) =>
    findCauses(scan).filter(({ cause }) => cause.level !== "note"),
  );
  const [oldIds, newIds] = [was, now].map((found) => new Set(found.map(({ cause }) => cause.id)));
  const isNew = ({ cause, sightings }: FoundCause): boolean =>
    !oldIds?.has(cause.id) && sightings.every((each) => isIn("new", each));
  const left = now.filter((found) => !isNew(found));
  const gone = was.filter(({ cause }) => !newIds?.has(cause.id));
  const isFixed = ({ sightings }: FoundCause): boolean => sightings.every((each) => isIn("fixed", each));
  const livesOn = ({ cause }: FoundCause): boolean =>
    left.some((other) => !oldIds?.has(other.cause.id) && other.cause.cells.some((name) => cause.cells.includes(name)));
  const causesOf = (found: FoundCause[]): Cause[] => found.map(({ cause }) => cause);
  return {
    fixed: causesOf(gone.filter(isFixed)),
    left: causesOf(left),
    new: causesOf(now.filter(isNew)),
    unconfirmed: causesOf(gone.filter((found) => !isFixed(found) && !livesOn(found))),
  };
}
