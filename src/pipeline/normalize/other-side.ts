// Tells which of a cell's findings the other deployment has too.
import type { Observation } from "../../protocol/cell.js";
import { findingKey, idOf } from "../../report/causes/identity.js";
import { bugsOf } from "../../report/causes/symptoms.js";
import { causeIdOf, writeMeasures, type Entry, type Known } from "../../report/known/entries.js";
import { pairFindings, placeName } from "../../report/known/match.js";
import type { CellRecord } from "../../report/records.js";
import type { Siblings } from "./siblings.js";

/** A cell's findings, as if they had been accepted. */
export function asKnown(other: CellRecord): Known {
  const entries = pairFindings(other).map(({ id, finding, mark }, index): [string, Entry] => [
    `${id}-${index}`,
    {
      check: finding.check,
      title: finding.message,
      route: other.execution.routeId,
      clues: mark.clues,
      cells: { [placeName(other.execution)]: writeMeasures(mark.measures) },
    },
  ]);
  return Object.fromEntries(entries);
}

export function withOtherSide(own: CellRecord, other: CellRecord): CellRecord {
  const pairings = pairFindings(own, asKnown(other));
  const fresh = new Set(pairings.flatMap(({ id, isExcused }) => (isExcused ? [] : id)));
  const present = new Set(pairings.map(({ key = "" }) => causeIdOf(key)));
  const gone = bugsOf(other).flatMap(([{ id, label, message, finding }]) =>
    finding && !present.has(id) ? { id, check: label, title: message, isSwept: finding.widths !== undefined } : [],
  );
  const shared = [...new Set(pairings.flatMap(({ id }) => (fresh.has(id) ? [] : id)))];
  return { ...own, traits: { ...own.traits, otherSide: { shared, gone, fingerprint: other.traits.fingerprint } } };
}

export function isLacking({ execution, traits }: CellRecord): boolean {
  return traits.otherSide !== undefined && (execution.visual?.status ?? "new") === "new";
}

/** For when the other side has none of the cells. */
export function asUncompared({ execution, traits }: CellRecord): CellRecord {
  const message = "Nothing was compared, since the other side has none of these pages. Check what --against names.";
  const hasFailed = execution.failures.some(({ code }) => code === "OTHER_SIDE_FAILED");
  const failures = [...execution.failures, ...(hasFailed ? [] : [{ code: "OTHER_SIDE_FAILED", message }])];
  return { execution: { ...execution, status: "failed", failures }, traits };
}

/** Takes cells in matrix order, as `siblings`, which are the other side's, do. */
export function withOtherSiblings({ execution, traits }: CellRecord, siblings: Siblings): CellRecord["traits"] {
  if (!traits.otherSide) return traits;
  const found = siblings.compare({ execution, traits: { ...traits, fingerprint: traits.otherSide.fingerprint } });
  const toId = ({ check, message }: Observation): string =>
    idOf(findingKey({ check, message, level: "warn" }, execution.routeId));
  return { ...traits, otherSide: { ...traits.otherSide, acrossCells: found.map(toId) } };
}
