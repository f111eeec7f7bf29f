import type { CheckLevels, Observation } from "../../contracts/checks.js";
import { capText, redactText } from "../../contracts/redact.js";
import type { Execution, Finding } from "../../contracts/report.js";

/** Adds observations to an execution as findings of their configured level, which may fail it. */
export function withFindings(execution: Execution, observations: Observation[], levels: CheckLevels): Execution {
  const added = observations.flatMap(({ check, message, selector, box }): Finding | [] => {
    const level = levels[check];
    if (level === "off") return [];
    return {
      check,
      level,
      message: redactText(message),
      ...(selector && { selector: capText(selector) }),
      ...(box && { box }),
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

function checkFailure({ check, message }: Finding): Execution["failures"][number] {
  return { code: "CHECK_FAILED", message: `${check}: ${message}` };
}
