// What is said once for a whole scan, instead of in every cell.
import { describeMismatch } from "../../report/environment.js";
import type { CellRecord } from "../../report/records.js";
import type { Siblings } from "./siblings.js";

const TRACE_WARNING =
  "The traces of the failed cells hold headers, cookies and bodies, and nothing in them is redacted. Share them as you would a password.";

export function warningsAbout(cells: CellRecord[], siblings: Siblings): string[] {
  const executions = cells.map(({ execution }) => execution);
  const mismatches = new Set(
    cells.flatMap(({ traits }) => describeMismatch(traits.baselineMadeOn, traits.environment) ?? []),
  );
  const advice =
    "Each platform and browser draws text in its own way. Approve pictures from the machine that checks them, such as CI.";
  return [
    ...siblings.advice(executions),
    ...[...mismatches].map((mismatch) => `Baselines were ${mismatch}. ${advice}`),
    cells.length > 0 &&
      cells.every(({ execution, traits }) => traits.otherSide && execution.visual?.status === "new") &&
      "The other side has none of these cells, so nothing was compared. Check the address in --against.",
    executions.some(({ tracePath }) => tracePath) && TRACE_WARNING,
  ].filter((warning) => typeof warning === "string");
}
