import type { Observation } from "../../src/protocol/cell.js";
import { gravest } from "../../src/report/gravity.js";
import type { Mark } from "../../src/report/known/marks.js";
import { boxesOverlap } from "../../src/shared/boxes.js";
import { groupBy } from "../../src/shared/group-by.js";
import { LIMITS } from "../../src/shared/limits.js";
import type { Picture } from "../checks/check.js";
import { CHECKS } from "../checks/registry.js";
import type { Inspection, Suspicion } from "../common/inspection.js";
import type { RefuteSights } from "./sight.js";

/** The rows of a list share one mark, and so do the repeats that the page had no time to describe. */
function marksOf(repeats: Suspicion[]): Mark[] {
  const apart = groupBy(repeats, ({ kind, selector, rowsInList }) => (rowsInList ? kind?.lineage.join() : selector));
  const isListed = repeats.some(({ rowsInList }) => rowsInList);
  return [...apart].flatMap(([key, [first, ...rest]]) => {
    if (!first || (key === undefined && isListed)) return [];
    const { message, looks, box, rowsInList } = first;
    const subject = rest.every((other) => other.subject === first.subject) ? first.subject : undefined;
    const sizes = [first, ...rest].flatMap(({ size }) => size ?? []);
    const rows = rowsInList && new Set([first, ...rest].map(({ selector }) => selector)).size;
    return {
      clues: { subject, ...looks, how: looks && message.replace(/"[^"]*"|<[\w-]+>|#?[\d.:]+|#\w+/g, "…") },
      measures: {
        ...box,
        size: sizes.length > 0 ? Math.max(...sizes) : undefined,
        ...(rows && { rows, soundRows: Math.max(0, rowsInList - rows) }),
      },
    };
  });
}

/** What has vanished with the thing around it is no finding of its own. The outer one comes first in the page. */
function outermost(suspicions: Suspicion[]): Suspicion[] {
  return suspicions.filter(
    ({ box }, index) => !suspicions.slice(0, index).some((other) => box && other.box && boxesOverlap(box, other.box)),
  );
}

/** Keeps the suspicions that the picture bears out, one for each cause. */
export async function confirmAll(
  { suspicions }: Inspection,
  picture: Picture,
  refute: RefuteSights,
  shootUnforced: () => Promise<Picture>,
): Promise<Observation[]> {
  const likely = CHECKS.map((check) =>
    (suspicions[check.id] ?? []).flatMap((suspicion) =>
      check.confirm ? (check.confirm(suspicion, picture) ?? []) : suspicion,
    ),
  );
  for (const [index, check] of CHECKS.entries()) {
    const unforced = "confirmUnforced" in check && likely[index]?.length ? await shootUnforced() : undefined;
    if (unforced)
      likely[index] = outermost(
        likely[index]?.filter((suspicion) => check.confirmUnforced?.(suspicion, unforced)) ?? [],
      );
  }
  const refuted = await refute(likely.flat().flatMap(({ sights = [] }) => sights));
  return CHECKS.flatMap((check, index): Observation[] => {
    const confirmed = (likely[index] ?? []).filter(({ sights = [] }) => !sights.some((sight) => refuted.has(sight)));
    const causes = [...groupBy(confirmed, ({ cause }) => cause).values()];
    const listed = causes.slice(0, LIMITS.findingsOfCheck).flatMap(([first, ...rest]) => {
      if (!first) return [];
      const more = rest.length > 0 ? ` (and ${rest.length} more like it)` : "";
      const { ink: _ink, sights: _sights, ...observation } = first;
      const gravity = gravest([first, ...rest].map((each) => each.gravity ?? check.gravity));
      return {
        ...observation,
        check: check.id,
        gravity,
        message: first.message + more,
        marks: marksOf([first, ...rest]),
      };
    });
    const unlisted = causes.length - listed.length;
    // The count is its subject, so that one more is new.
    const message = `The check has ${unlisted} more, past the limit of ${LIMITS.findingsOfCheck} a cell.`;
    return unlisted > 0 ? [...listed, { check: check.id, message }] : listed;
  });
}
