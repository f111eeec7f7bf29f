// What is said once for a whole scan, instead of in every cell.
import { describeMismatch } from "../../report/environment.js";
import type { CellRecord } from "../../report/records.js";
import { plural } from "../../shared/plural.js";
import type { Siblings } from "./siblings.js";

const TRACE_WARNING =
  "The traces of the failed cells hold headers, cookies and bodies, and nothing in them is redacted. Share them as you would a password.";

export function warningsAbout(cells: CellRecord[], siblings: Siblings): string[] {
  const executions = cells.map(({ execution }) => execution);
  const mismatches = new Set(
    cells.flatMap(({ traits }) => describeMismatch(traits.baselineMadeOn, traits.environment) ?? []),
  );
  const advice =
    "Each browser draws text in its own way. Approve pictures from the machine that checks them, such as CI.";
  const uncompared = cells.filter(({ traits }) => traits.otherPlatforms);
  return [
    ...siblings.advice(executions),
    ...[...mismatches].map((mismatch) => `Baselines were ${mismatch}. ${advice}`),
    uncompared.length > 0 &&
      `No baselines for ${uncompared[0]?.traits.environment?.platform}: ${plural(uncompared.length, "cell")} ${uncompared.length === 1 ? "has" : "have"} them only for ${[...new Set(uncompared.flatMap(({ traits }) => traits.otherPlatforms ?? []))].join(" and ")}, so nothing was compared there. Each platform draws text in its own way. \`statecraft approve\` stores this one's beside them.`,
    executions.some(({ tracePath }) => tracePath) && TRACE_WARNING,
  ].filter((warning) => typeof warning === "string");
}
