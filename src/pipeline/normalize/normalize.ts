import type { CapturedCell } from "../../protocol/jobs.js";
import { withAcceptedChanges, type Accepted } from "../../report/accepted-changes.js";
import { cellName } from "../../report/cell-id.js";
import { totalsOf } from "../../report/coverage.js";
import { asConfigured, failingOnNew } from "../../report/known/gate.js";
import { parseReport } from "../../report/parse-report.js";
import { failsOnNew, type CellRecord, type FinishedScan, type Origin, type Records } from "../../report/records.js";
import { redactText, redactURL } from "../../report/redact.js";
import type { Decisions, Report } from "../../report/schema.js";
import { StatecraftError } from "../../shared/errors.js";
import { unlessAborted } from "../../shared/time.js";
import type { ScanOptions } from "../input/options.js";
import { toRecord } from "./execution.js";
import { withCrossFindings } from "./findings.js";
import { asUncompared, isLacking, withOtherSiblings, withOtherSide } from "./other-side.js";
import { overlayAdvice } from "./overlays.js";
import { Siblings } from "./siblings.js";
import { warningsAbout } from "./warnings.js";

/** What a report says of the scan as a whole. */
export interface ScanFacts {
  baseURL: string;
  origin: Origin;
  shard?: Report["shard"];
  decisions: Decisions;
  /** Present under `--against`. */
  accepted?: Accepted | undefined;
  /** These are read once the last cell is in. */
  inputs?: () => string | undefined;
  wallMs: () => number;
  warnings: () => string[];
}

export interface ExpectedCells {
  /** How many there are before the filters. */
  configured: number;
  /** Of every cell that the report will have, in matrix order. */
  names: string[];
  /** Those that are finished already. */
  carried: CellRecord[];
  matrix?: Records["matrix"];
}

export interface RecordListener {
  /** Called as a cell comes in, and again once it `isFinal`. `known` is what the scan judges it by. */
  onRecord?: ((record: CellRecord, known: Origin["known"], isFinal: boolean) => void) | undefined;
}

function finish(
  cells: CellRecord[],
  siblings: Siblings,
  scan: ScanFacts,
  { configured, matrix }: ExpectedCells,
): FinishedScan {
  const { baseURL, decisions, origin, shard } = scan;
  const executions = cells.map(({ execution }) => execution);
  const ownWarnings = scan.warnings().map(redactText);
  const warnings = [
    ...ownWarnings,
    ...[...overlayAdvice(cells, origin.isDiscovered), ...warningsAbout(cells, siblings)].map(redactText),
  ];
  const report = parseReport({
    schemaVersion: 1,
    generatedAt: new Date().toISOString(),
    project: { baseURL: redactURL(baseURL), ...(origin.against && { against: origin.against }) },
    ...(shard && { shard }),
    summary: { ...totalsOf(executions), configured, wallMs: Math.round(scan.wallMs()) },
    ...(warnings.length > 0 && { warnings }),
    ...decisions,
    executions,
  });
  const traits = Object.fromEntries(cells.map((cell) => [cellName(cell.execution), cell.traits]));
  return {
    report,
    records: { version: 2, ...origin, matrix, warnings: ownWarnings, inputs: scan.inputs?.(), cells: traits },
  };
}

/** Puts finished cells back in matrix order, and yields the one validated report at the end. */
export function normalize(
  scan: ScanFacts,
  expected: ExpectedCells,
  {
    onProgress,
    onExecution,
    onRecord,
    signal,
  }: Pick<ScanOptions, "onProgress" | "onExecution" | "signal"> & RecordListener,
): (cells: AsyncIterable<CapturedCell> | CapturedCell[]) => AsyncGenerator<FinishedScan> {
  const { carried } = expected;
  const names = [...expected.names];
  let total = names.length - carried.length;
  const unrun = new Map<string, NonNullable<Decisions["skipped"]>[number]>();
  const early = new Map(
    carried.map((record) => [cellName(record.execution), withAcceptedChanges(record, scan.accepted)]),
  );
  const ordered: CellRecord[] = [];
  const [siblings, otherSiblings] = [new Siblings(), new Siblings()];
  const isGate = failsOnNew(scan.origin);
  /** Until the other side has had one of the cells, it may be the wrong address. A shard leaves that to the merge. */
  let mayLackAll = scan.origin.against !== undefined && !scan.shard && carried.every(isLacking);

  /** Cells whose status may still change, by a finding across cells or by what is known. */
  const undecided = new Set<CellRecord>();
  let completed = 0;

  async function release(): Promise<void> {
    for (let next; !mayLackAll && (next = early.get(names[ordered.length] ?? ""));) {
      const traits = withOtherSiblings(next, otherSiblings);
      const compared = withCrossFindings({ execution: asConfigured(next), traits }, siblings.compare(next));
      const execution = isGate ? failingOnNew({ execution: compared, traits }, scan.origin.known) : compared;
      if (execution.status === "passed") delete execution.tracePath;
      early.delete(cellName(execution));
      ordered.push({ execution, traits });
      onRecord?.({ execution, traits }, scan.origin.known, true);
      if (undecided.delete(next)) onProgress?.({ completed: ++completed, total, execution });
      await unlessAborted(signal, onExecution?.(execution));
    }
  }

  return async function* (capturedCells) {
    onProgress?.({ completed, total });
    await release();
    for await (const captured of capturedCells) {
      const { otherSide, baseRecord, cannotRun } = captured.result;
      if (cannotRun) {
        const [{ routeId, stateId, mode }, cell] = [captured.cell, cellName(captured.cell)];
        unrun.set(cell, { routeId, stateId, mode, cell, reason: redactText(cannotRun) });
        names.splice(names.indexOf(cell, ordered.length), 1);
        onProgress?.({ completed, total: --total });
        await release();
        continue;
      }
      // One side's messages may quote the other's.
      const passwords = [captured.result, otherSide].flatMap((side) => side?.passwords ?? []);
      const own = toRecord({ ...captured, result: { ...captured.result, passwords } });
      const other = otherSide ? toRecord({ ...captured, result: { ...otherSide, passwords } }) : baseRecord;
      const record = withAcceptedChanges(other ? withOtherSide(own, other) : own, scan.accepted);
      early.set(cellName(record.execution), record);
      onRecord?.(record, scan.origin.known, false);
      mayLackAll &&= isLacking(record);
      if (
        isGate ||
        mayLackAll ||
        (record.execution.status === "passed" && Object.values(record.traits.levels).includes("fail"))
      )
        undecided.add(record);
      else onProgress?.({ completed: ++completed, total, execution: record.execution });
      await release();
    }
    for (const record of mayLackAll ? early.values() : []) Object.assign(record, asUncompared(record));
    mayLackAll = false;
    await release();
    const skipped = [...(scan.decisions.skipped ?? []), ...expected.names.flatMap((name) => unrun.get(name) ?? [])];
    if (ordered.length === 0 && unrun.size > 0 && !scan.shard)
      throw new StatecraftError(
        "NO_CELLS",
        `No cell could run. ${skipped.at(-1)?.cell}: ${skipped.at(-1)?.reason}`,
        "Choose other cells.",
      );
    const decisions = unrun.size > 0 ? { ...scan.decisions, skipped } : scan.decisions;
    yield finish(ordered, siblings, { ...scan, decisions }, expected);
  };
}
