// Groups what is wrong by its cause, so that one bug in twelve cells is one entry wherever it is shown.
import { groupBy } from "../shared/group-by.js";
import type { Execution, Failure } from "./schema.js";

export interface Cause<T extends Execution = Execution> {
  level: "fail" | "warn";
  /** A failure code, or the id of a check. */
  label: string;
  /** As the first of the cells has it. */
  message: string;
  selector: string | undefined;
  cells: T[];
}

/** Sizes and counts differ between viewports, and the cause does not. */
function withoutNumbers(text: string): string {
  return text.replace(/ \(and \d+ more[^)]*\)/g, "").replace(/(?<![\w/-])\d+(\.\d+)?/g, "#");
}

/** Leaves out those that only repeat a finding. A check that crashed has no finding, and stays. */
export function ownFailures({ failures, findings }: Execution): Failure[] {
  return failures.filter(
    ({ code, message }) => code !== "CHECK_FAILED" || !findings.some(({ check }) => message.startsWith(`${check}: `)),
  );
}

export function groupByCause<T extends Execution>(executions: T[]): Cause<T>[] {
  const entries = executions.flatMap((cell) => {
    const failures = ownFailures(cell);
    const notes = [...(cell.flaky ? ["It passed only on a retry."] : []), ...(cell.warnings ?? [])];
    return [
      ...failures.map(({ code, message }) => ({
        level: "fail" as const,
        label: code,
        message,
        selector: undefined,
        cell,
      })),
      ...cell.findings.map(({ check, level, message, selector }) => ({ level, label: check, message, selector, cell })),
      ...notes.map((message, index) => ({
        level: "warn" as const,
        label: cell.flaky && index === 0 ? "flaky" : "note",
        message,
        selector: undefined,
        cell,
      })),
    ];
  });
  const groups = groupBy(entries, ({ level, label, message, selector }) =>
    JSON.stringify([level, label, selector, withoutNumbers(message)]),
  );
  const causes = [...groups.values()].flatMap(([first, ...rest]) => {
    if (!first) return [];
    const { cell, ...cause } = first;
    return { ...cause, cells: [...new Set([cell, ...rest.map((entry) => entry.cell)])] };
  });
  return causes.toSorted((a, b) => Number(b.level === "fail") - Number(a.level === "fail"));
}
