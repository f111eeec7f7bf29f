// Which cells of the matrix a scan captures, and which it takes from the last one.
import type { Cell } from "../../protocol/cell.js";
import { cellName } from "../../report/cell-id.js";
import { allowsCell, type ScanFilters } from "../../report/filters.js";
import type { CellRecord, Records, StoredScan } from "../../report/records.js";
import { redactURL } from "../../report/redact.js";
import type { Execution } from "../../report/schema.js";
import { StatecraftError } from "../../shared/errors.js";

export interface Selection {
  /** Of every cell that the report will have, in matrix order. */
  names: string[];
  carried: CellRecord[];
  matrix?: Records["matrix"];
}

function isSameSubject(cell: Cell, { routePath, viewport }: Execution): boolean {
  return (
    redactURL(cell.routePath) === routePath &&
    cell.viewport.width === viewport.width &&
    cell.viewport.height === viewport.height
  );
}

/** A cell that the last scan did not have stays out, and one that the config has since changed is captured again. */
export function selectFailed(cells: Iterable<Cell>, lastScan: StoredScan, filters: ScanFilters): Selection {
  const last = new Map(lastScan.cells.map((record) => [cellName(record.execution), record]));
  const selection: Selection = { names: [], carried: [] };
  for (const cell of cells) {
    const { execution, traits } = last.get(cellName(cell)) ?? {};
    if (!execution || !traits) continue;
    selection.names.push(cellName(cell));
    if (!isSameSubject(cell, execution) || (execution.status === "failed" && allowsCell(filters, cell))) continue;
    selection.carried.push({
      execution: { ...execution, capturedAt: execution.capturedAt ?? lastScan.report.generatedAt },
      traits,
    });
  }
  if (selection.names.length > 0) return selection;
  throw new StatecraftError("NO_CELLS", "The last scan has none of this config's cells.", "Scan without --failed.");
}
