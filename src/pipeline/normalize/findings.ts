import type { CheckLevels } from "../../config/schema/checks.js";
import type { Observation } from "../../protocol/cell.js";
import type { CellRecord } from "../../report/records.js";
import { redactText } from "../../report/redact.js";
import type { Execution, Finding } from "../../report/schema.js";

/** Adds observations to an execution as findings of their configured level, which may fail it. */
export function withFindings(
  execution: Execution,
  observations: Observation[],
  levels: Partial<CheckLevels>,
): Execution {
  const added = observations.flatMap(({ check, message, selector, box, widths, picture }): Finding | [] => {
    const level = levels[check] ?? "off";
    if (level === "off") return [];
    return {
      check,
      level,
      message: redactText(message),
      ...(selector && { selector: redactText(selector) }),
      ...(box && { box }),
      ...(widths && { widths, picture }),
    };
  });
  const failing = added.filter((finding) => finding.level === "fail");
  const failures = [...execution.failures, ...failing.map(checkFailure)];
  return {
    ...execution,
    status: failures.length > 0 ? "failed" : "passed",
    failures,
    findings: [...execution.findings, ...added],
  };
}

/** A stored cell brings the findings that its old siblings gave it, and they give way to these. */
export function withCrossFindings(
  { execution, traits: { levels } }: CellRecord,
  observations: Observation[],
): Execution {
  const findings = execution.findings.filter(({ check }) => !(check in levels));
  const failures = execution.failures.filter(
    ({ code, message }) =>
      code !== "CHECK_FAILED" || !Object.keys(levels).some((check) => message.startsWith(`${check}: `)),
  );
  const final = withFindings({ ...execution, findings, failures }, observations, levels);
  if (final.status === "passed") delete final.tracePath;
  return final;
}

function checkFailure({ check, message }: Finding): Execution["failures"][number] {
  return { code: "CHECK_FAILED", message: `${check}: ${message}` };
}
