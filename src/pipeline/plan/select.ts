// Which cells of the matrix a scan captures, and which it takes from the last one.
import { findCauses } from "../../report/causes/causes.js";
import { cellName } from "../../report/cell-id.js";
import { allowsCell, chooseCauses, type ScanFilters } from "../../report/filters.js";
import type { CellRecord, Records, StoredScan } from "../../report/records.js";
import { StatecraftError } from "../../shared/errors.js";
import type { DefinedCell, Definitions } from "./definitions.js";

export interface Selection {
  /** Of every cell that the report will have, in matrix order. */
  names: string[];
  carried: CellRecord[];
  matrix?: Records["matrix"];
}

export interface Rerun {
  lastScan: StoredScan;
  filters: ScanFilters;
  /** Of the cells that the filters choose, capture only those that failed. */
  onlyFailed: boolean;
  /** And only those that had one of these causes. */
  onlyCauses?: string[] | undefined;
}

export function asCarried({ execution, traits }: CellRecord, { report }: StoredScan): CellRecord {
  return { execution: { ...execution, capturedAt: execution.capturedAt ?? report.generatedAt }, traits };
}

/**
 * A cell that was not asked for is carried if its definition is unchanged, and is captured if not. One that the last
 * scan did not have is captured too, unless that scan was itself only a part.
 */
export function selectRerun(
  cells: Iterable<DefinedCell>,
  { lastScan, filters, onlyFailed, onlyCauses = [] }: Rerun,
  definitions: Definitions,
): Selection {
  const { summary } = lastScan.report;
  const last = new Map(lastScan.cells.map((record) => [cellName(record.execution), record]));
  const causes = onlyCauses.length > 0 ? chooseCauses(findCauses(lastScan), onlyCauses) : undefined;
  const withCause = causes && new Set(causes.flatMap(({ cause }) => cause.cells));
  const selection: Selection = { names: [], carried: [] };
  for (const cell of cells) {
    const record = last.get(cellName(cell));
    const isAskedFor =
      allowsCell(filters, cell) &&
      (!onlyFailed || record?.execution.status === "failed") &&
      (withCause?.has(cellName(cell)) ?? true);
    if (!record && !isAskedFor && summary.executions < summary.configured) continue;
    selection.names.push(cellName(cell));
    if (!record || isAskedFor || record.traits.digest !== definitions.exact(cell)) continue;
    selection.carried.push(asCarried(record, lastScan));
  }
  if (selection.names.length > 0) return selection;
  throw new StatecraftError("NO_CELLS", "The last scan has none of this config's cells.", "Scan without --failed.");
}
