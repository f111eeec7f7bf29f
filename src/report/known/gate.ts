// Pure: what `--fail-on-new` makes of a cell.
import { ownFailures } from "../causes/symptoms.js";
import type { CellRecord } from "../records.js";
import type { Execution, Failure, Finding } from "../schema.js";
import type { Known } from "./entries.js";
import { knownFindings } from "./match.js";

export function checkFailure({ check, message }: Finding): Failure {
  return { code: "CHECK_FAILED", message: `${check}: ${message}` };
}

function withLevels(execution: Execution, levelOf: (finding: Finding, index: number) => Finding["level"]): Execution {
  if (execution.findings.every((finding, index) => levelOf(finding, index) === finding.level)) return execution;
  const findings = execution.findings.map((finding, index) => ({ ...finding, level: levelOf(finding, index) }));
  const failures = [...ownFailures(execution), ...findings.filter(({ level }) => level === "fail").map(checkFailure)];
  return { ...execution, status: failures.length > 0 ? "failed" : "passed", failures, findings };
}

function withOwnFailures(execution: Execution, failures: Failure[]): Execution {
  return { ...execution, failures, status: failures.length > 0 ? "failed" : "passed" };
}

export function withKnownAsWarnings(record: CellRecord, accepted: Known | undefined): Execution {
  const known = knownFindings(record, accepted);
  return withLevels(record.execution, (finding) => (known.has(finding) ? "warn" : finding.level));
}

/** A new finding fails its cell and a known one does not, whatever their levels. Nor does a cell pass unseen. */
export function failingOnNew(record: CellRecord, accepted: Known | undefined): Execution {
  const known = knownFindings(record, accepted);
  const execution = withLevels(record.execution, (finding) => (known.has(finding) ? "warn" : "fail"));
  const { otherPlatforms, environment } = record.traits;
  if (!otherPlatforms) return execution;
  const message = `Nothing was compared, since the baselines are for ${otherPlatforms.join(" and ")}, and this is ${environment?.platform}. Approve this platform's pictures too.`;
  return withOwnFailures(execution, [...execution.failures, { code: "NOT_COMPARED", message }]);
}

/** Undoes that. */
export function asConfigured({ execution, traits }: CellRecord): Execution {
  const failures = execution.failures.filter(({ code }) => code !== "NOT_COMPARED");
  return withLevels(withOwnFailures(execution, failures), ({ check, level }, index) => {
    const configured = traits.levels[check] ?? traits.findings?.[index]?.level ?? level;
    return configured === "off" ? level : configured;
  });
}
