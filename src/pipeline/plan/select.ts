// Which cells of the matrix a scan captures, and which it takes from the last one.
import { cellName } from "../../report/cell-id.js";
import { allowsCell, type ScanFilters } from "../../report/filters.js";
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
}

/**
 * A cell that was not asked for is carried if its definition is unchanged, and is captured if not. One that the last
 * scan did not have is captured too, unless that scan was itself only a part.
 */
export function selectRerun(
  cells: Iterable<DefinedCell>,
  { lastScan, filters, onlyFailed }: Rerun,
  definitions: Definitions,
): Selection {
  const { summary, generatedAt } = lastScan.report;
  const last = new Map(lastScan.cells.map((record) => [cellName(record.execution), record]));
  const selection: Selection = { names: [], carried: [] };
  for (const cell of cells) {
    const record = last.get(cellName(cell));
    const isAskedFor = allowsCell(filters, cell) && (!onlyFailed || record?.execution.status === "failed");
    if (!record && !isAskedFor && summary.executions < summary.configured) continue;
    selection.names.push(cellName(cell));
    if (!record || isAskedFor || record.traits.digest !== definitions.exact(cell)) continue;
    const { execution, traits } = record;
    selection.carried.push({ execution: { ...execution, capturedAt: execution.capturedAt ?? generatedAt }, traits });
  }
  if (selection.names.length > 0) return selection;
  throw new StatecraftError("NO_CELLS", "The last scan has none of this config's cells.", "Scan without --failed.");
}
