// Pure: what is stored of an accepted cause, and when it counts as fixed.
import { cellName } from "../cell-id.js";
import { cellsOf, type CellRecord, type FinishedScan, type Known } from "../records.js";
import type { Report } from "../schema.js";
import type { FoundCause } from "./causes.js";
import { ownFailures } from "./symptoms.js";

const MAX_CELLS = 8;
const MORE_CELLS = "…";
/** With any other failure, or one of these findings, the page may not be the one that had the bug. */
const HARMLESS_FAILURES = ["VISUAL_CHANGE", "ASSERTION_FAILED", "CONSOLE_ERROR", "FAILED_REQUEST"];
const HIDES_THE_PAGE = /^(blank-page|crash-screen|http-status|not-found|stuck-loading)$/;

/** Only for a finding. One that is unsteady belongs to its visual change. */
export function knownEntry({ cause, sightings }: FoundCause): Known[string] | undefined {
  const { finding } = sightings[0].bug[0];
  if (!finding || finding.check === "unsteady") return undefined;
  const assertions = new Set(sightings.flatMap(({ bug }) => bug.flatMap((each) => (each.finding ? [] : each.id))));
  return {
    check: finding.check,
    title: cause.title,
    cells: cause.cells.length > MAX_CELLS ? [...cause.cells.slice(0, MAX_CELLS), MORE_CELLS] : cause.cells,
    ...(finding.widths && { isSwept: true }),
    ...(assertions.size > 0 && { assertions: [...assertions] }),
  };
}

function couldShow(
  { execution, traits: { checked } }: CellRecord,
  { check, isSwept }: Pick<Known[string], "check" | "isSwept">,
): boolean {
  return (
    checked !== undefined &&
    !checked.off.includes(check) &&
    (checked.isSwept || !isSwept) &&
    ownFailures(execution).every(({ code }) => HARMLESS_FAILURES.includes(code)) &&
    !execution.findings.some((finding) => HIDES_THE_PAGE.test(finding.check))
  );
}

/** The findings of the other deployment, as if they had been accepted. */
function knownFromOtherSide(records: CellRecord[]): Known {
  const known: Known = {};
  for (const { execution, traits } of records)
    for (const { id, ...entry } of traits.otherSide?.gone ?? [])
      (known[id] ??= { ...entry, cells: [] }).cells.push(cellName(execution));
  return known;
}

/** Only what this scan looked for, in all the cells that had it, and did not find. */
export function findFixed(scan: FinishedScan, causes: FoundCause[]): NonNullable<Report["fixed"]> {
  const { executions, configured } = scan.report.summary;
  const present = new Set(causes.flatMap(({ sightings }) => sightings.flatMap(({ bug }) => bug.map(({ id }) => id))));
  const records = new Map(cellsOf(scan).map((record) => [cellName(record.execution), record]));
  return Object.entries({ ...knownFromOtherSide([...records.values()]), ...scan.records.known }).flatMap(
    ([id, entry]) => {
      const seen = entry.cells.flatMap((name) => records.get(name) ?? []);
      // In a whole scan, a cell that is missing is no longer configured.
      const isCovered =
        executions === configured ||
        (seen.length === entry.cells.length && seen.every(({ traits }) => !(entry.check in traits.levels)));
      const isFixed = !present.has(id) && isCovered && seen.length > 0 && seen.every((cell) => couldShow(cell, entry));
      return isFixed ? { id, title: entry.title } : [];
    },
  );
}
