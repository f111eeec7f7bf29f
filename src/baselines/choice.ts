// Pure: what of the last scan an approval takes, and what it has to leave.
import { canApprove, isApprovable } from "../report/approval.js";
import { findFixed, knownEntry } from "../report/causes/acceptance.js";
import { findCauses } from "../report/causes/causes.js";
import { asConfigured } from "../report/causes/known.js";
import { bugsOf } from "../report/causes/symptoms.js";
import { cellName } from "../report/cell-id.js";
import { allowsCell, assertKnownIds, chooseCauses, type ScanFilters } from "../report/filters.js";
import type { CellRecord, Known, StoredScan } from "../report/records.js";
import type { Cause, Execution, Report } from "../report/schema.js";
import { StatecraftError } from "../shared/errors.js";

export interface Wishes {
  filters: ScanFilters;
  causes: string[];
  onlyFindings: boolean;
}

export interface Choice {
  pictures: CellRecord[];
  /** Failed in a way that no approval mends. */
  skipped: Execution[];
  /** Their pictures also hold changes that were not asked for, by the ids of these causes. */
  mixed: { cell: string; others: string[] }[];
  accepted: { cause: Cause; entry: Known[string] }[];
  fixed: NonNullable<Report["fixed"]>;
}

function chooseCells({ cells, report: { executions } }: StoredScan, filters: ScanFilters): CellRecord[] {
  assertKnownIds(filters, {
    routes: executions.map((cell) => cell.routeId),
    states: executions.map((cell) => cell.stateId),
    viewports: executions.map((cell) => cell.viewportId),
    themes: executions.map((cell) => cell.theme),
  });
  const chosen = cells.filter(({ execution }) => allowsCell(filters, execution));
  if (chosen.length > 0) return chosen;
  throw new StatecraftError(
    "NO_CELLS",
    "The last scan has no cell that matches the filters.",
    "Scan those cells first.",
  );
}

function changesIn(record: CellRecord): string[] {
  return bugsOf(record).flatMap((bug) => (bug.some(({ label }) => label === "VISUAL_CHANGE") ? bug[0].id : []));
}

export function choose(
  stored: StoredScan,
  known: Known | undefined,
  { filters, causes, onlyFindings }: Wishes,
): Choice {
  const scan = { ...stored, records: { ...stored.records, known } };
  const all = findCauses(scan);
  const isByCause = causes.length > 0;
  const wanted = isByCause ? chooseCauses(all, causes) : all;
  const refused = isByCause ? wanted.find((found) => !canApprove(found.cause, scan.records))?.cause : undefined;
  if (scan.records.against && (isByCause ? refused?.symptoms[0]?.label === "VISUAL_CHANGE" : !onlyFindings)) {
    const message = `The last scan took its baselines from ${scan.records.against} , so it has no picture to approve.`;
    throw new StatecraftError(
      "USAGE",
      message,
      "Deploy the change there. `statecraft approve --findings` accepts findings.",
    );
  }
  if (refused) {
    const message = `The cause ${refused.id} is ${refused.symptoms[0]?.label}, and only findings and visual changes can be approved.`;
    throw new StatecraftError("USAGE", message, `Fix it, and then run: ${refused.rerun}`);
  }
  const chosen = chooseCells(scan, filters).map((record) => ({ ...record, execution: asConfigured(record) }));
  const names = new Set(chosen.map(({ execution }) => cellName(execution)));
  const choice: Choice = {
    pictures: [],
    skipped: [],
    mixed: [],
    accepted: wanted.flatMap((found) => {
      const { cause } = found;
      const entry = cause.status === "new" && cause.cells.some((name) => names.has(name)) && knownEntry(found);
      return entry ? { cause, entry } : [];
    }),
    fixed: isByCause ? [] : findFixed(scan, all).filter(({ id }) => known?.[id]?.cells.some((name) => names.has(name))),
  };
  for (const record of onlyFindings ? [] : chosen) {
    const changes = isByCause ? changesIn(record) : [];
    const others = changes.filter((id) => !causes.includes(id));
    if (isByCause && others.length === changes.length) continue;
    if (!isApprovable(record.execution)) choice.skipped.push(record.execution);
    else if (others.length > 0) choice.mixed.push({ cell: cellName(record.execution), others });
    else choice.pictures.push(record);
  }
  return choice;
}
