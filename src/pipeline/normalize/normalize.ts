import type { CapturedCell } from "../../contracts/cell.js";
import { totalsOf } from "../../contracts/coverage.js";
import { parseReport } from "../../contracts/parse-report.js";
import type { Decisions, Execution, Report } from "../../contracts/report.js";
import { unlessAborted } from "../../contracts/time.js";
import type { ScanOptions } from "../options.js";
import { toExecution } from "./execution.js";
import { withFindings } from "./findings.js";
import { Siblings } from "./siblings.js";
import { redactText, redactURL } from "../../contracts/redact.js";

export interface NormalizeOptions extends Pick<ScanOptions, "onProgress" | "onExecution" | "signal"> {
  baseURL: string;
  configured: number;
  total: number;
  startedAt: number;
  /** Read once the last cell is in. */
  warnings: () => string[];
  decisions: Decisions;
}

function buildReport(executions: Execution[], warnings: string[], options: NormalizeOptions): Report {
  const { baseURL, configured, startedAt, decisions } = options;
  return parseReport({
    schemaVersion: 1,
    generatedAt: new Date().toISOString(),
    project: { baseURL: redactURL(baseURL) },
    summary: { ...totalsOf(executions), configured, wallMs: Math.round(performance.now() - startedAt) },
    ...(warnings.length > 0 && { warnings: warnings.map(redactText) }),
    ...decisions,
    executions,
  });
}

/** Puts finished cells back in matrix order, and yields the one validated report at the end. */
export function normalize(options: NormalizeOptions): (cells: AsyncIterable<CapturedCell>) => AsyncGenerator<Report> {
  const { total, onProgress, onExecution } = options;
  return async function* (capturedCells) {
    const executions: Execution[] = [];
    const early = new Map<number, CapturedCell & { execution: Execution }>();
    const siblings = new Siblings();
    onProgress?.({ completed: 0, total });
    for await (const captured of capturedCells) {
      const execution = toExecution(captured);
      early.set(captured.cell.index, { ...captured, execution });
      onProgress?.({ completed: executions.length + early.size, total, execution });
      for (let next; (next = early.get(executions.length));) {
        early.delete(executions.length);
        const { cell, result } = next;
        const final = withFindings(
          next.execution,
          siblings.compare({ ...cell, fingerprint: result.fingerprint }),
          cell.checks,
        );
        executions.push(final);
        await unlessAborted(options.signal, onExecution?.(final));
      }
    }
    const isThemeReported = executions.some(({ findings }) => findings.some(({ check }) => check === "theme-ignored"));
    const advice = isThemeReported ? siblings.themeAdvice() : undefined;
    yield buildReport(executions, [...options.warnings(), ...(advice ? [advice] : [])], options);
  };
}
