// Pure: when a known finding counts as fixed.
import { checkOf } from "../../../workers/checks/registry.js";
import { groupBy } from "../../shared/group-by.js";
import { ownFailures } from "../causes/symptoms.js";
import { cellName } from "../cell-id.js";
import { cellsOf, type CellRecord, type FinishedScan } from "../records.js";
import type { Report } from "../schema.js";
import { ANY_ROUTE, causeIdOf, readMeasures, type Entry } from "./entries.js";
import { pairFindings } from "./match.js";

/** With any other failure, the page may not be the one that had the bug. */
const HARMLESS_FAILURES = ["VISUAL_CHANGE", "NOT_COMPARED", "ASSERTION_FAILED", "CONSOLE_ERROR", "FAILED_REQUEST"];

export function isWhole({ report: { summary } }: FinishedScan): boolean {
  return summary.executions === summary.configured;
}

/** Whether the cell would have shown a finding of this check. */
export function couldShow({ execution, traits }: CellRecord, check: string, isSwept: boolean): boolean {
  const isSpoilt = traits.findings?.some(({ marks }) => marks?.some(({ measures }) => measures.spoils));
  return (
    traits.checked !== undefined &&
    !traits.checked.off.includes(check) &&
    (traits.checked.isSwept || !isSwept) &&
    ownFailures(execution).every(({ code }) => HARMLESS_FAILURES.includes(code)) &&
    !isSpoilt &&
    !execution.findings.some((finding) => checkOf(finding.check)?.gravity === "loses the page")
  );
}

/** `measures` are the entry's in this cell. A finding across cells needs all the others. */
export function wasLookedFor(scan: FinishedScan, record: CellRecord, { check }: Entry, measures: string): boolean {
  return (
    couldShow(record, check, readMeasures(measures).span !== undefined) &&
    (isWhole(scan) || !(check in record.traits.levels))
  );
}

function goneFromOtherSide(records: CellRecord[]): NonNullable<Report["fixed"]> {
  const gone = records.flatMap((record) => (record.traits.otherSide?.gone ?? []).map((each) => ({ record, ...each })));
  const present = new Set(records.flatMap(({ traits }) => (traits.findings ?? []).map(({ key }) => key)));
  return [...groupBy(gone, ({ id }) => id)].flatMap(([id, all]) =>
    !present.has(id) && all.every(({ record, check, isSwept }) => couldShow(record, check, isSwept))
      ? { id, title: all[0]?.title ?? "" }
      : [],
  );
}

/** Only what this scan looked for, in all the cells of a route that had it, and did not find. */
export function findFixed(scan: FinishedScan): NonNullable<Report["fixed"]> {
  const { known = {} } = scan.records;
  const cells = cellsOf(scan);
  const records = new Map(cells.map((record) => [cellName(record.execution), record]));
  const present = new Set(cells.flatMap((record) => pairFindings(record, known).map(({ key }) => key)));
  function isFixed([key, entry]: [string, Entry]): boolean {
    const looks = Object.entries(entry.cells).flatMap(([name, measures]) => {
      const record = records.get(`${entry.route}/${name}`);
      // In a whole scan, a cell that is missing is no longer configured.
      return record ? wasLookedFor(scan, record, entry, measures) : isWhole(scan) ? [] : false;
    });
    return !present.has(key) && looks.length > 0 && looks.every(Boolean);
  }
  const ofKnown = [...groupBy(Object.entries(known), ([key]) => causeIdOf(key))].flatMap(([id, entries]) => {
    const [first, ...others] = entries.filter(isFixed).map(([, entry]) => entry);
    const isEverywhere = entries.every(
      (each) => isFixed(each) || (each[1].route === ANY_ROUTE && !present.has(each[0])),
    );
    const routes = [...new Set([first, ...others].map((entry) => entry?.route))].join(", ");
    return first ? { id, title: isEverywhere ? first.title : `${first.title} (on ${routes})` } : [];
  });
  return [...ofKnown, ...goneFromOtherSide(cells).filter(({ id }) => !ofKnown.some((each) => each.id === id))];
}
