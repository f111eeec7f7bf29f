// Pure: which causes the team has accepted, and what that means for a cell.
import type { CellRecord, Known } from "../records.js";
import type { Execution, Failure, Finding } from "../schema.js";
import { bugsOf, ownFailures, type Bug } from "./symptoms.js";

export function acceptedIds(known: Known = {}): Set<string> {
  return new Set(Object.entries(known).flatMap(([id, { assertions = [] }]) => [id, ...assertions]));
}

type Accepted = Pick<Set<string>, "has">;

/** What the other deployment has in the same cell counts too. */
export function acceptedIn({ traits: { otherSide } }: CellRecord, accepted: Accepted): Accepted {
  const shared = [...(otherSide?.shared ?? []), ...(otherSide?.acrossCells ?? [])];
  return { has: (id) => accepted.has(id) || shared.includes(id) };
}

/** A failure that was not there when its root was accepted makes it new again. */
export function isKnown([root, ...rest]: Bug, accepted: Accepted): boolean {
  return accepted.has(root.id) && rest.every(({ id, finding }) => finding !== undefined || accepted.has(id));
}

export function checkFailure({ check, message }: Finding): Failure {
  return { code: "CHECK_FAILED", message: `${check}: ${message}` };
}

function withLevels(execution: Execution, levelOf: (finding: Finding, index: number) => Finding["level"]): Execution {
  if (execution.findings.every((finding, index) => levelOf(finding, index) === finding.level)) return execution;
  const findings = execution.findings.map((finding, index) => ({ ...finding, level: levelOf(finding, index) }));
  const failures = [...ownFailures(execution), ...findings.filter(({ level }) => level === "fail").map(checkFailure)];
  return { ...execution, status: failures.length > 0 ? "failed" : "passed", failures, findings };
}

/** For `--fail-on-new`: a new finding fails its cell and a known one does not, whatever their levels. */
export function failingOnNew(record: CellRecord, accepted: Set<string>): Execution {
  const known = new Set(
    bugsOf(record).flatMap((bug) =>
      acceptedIn(record, accepted).has(bug[0].id) ? bug.map(({ finding }) => finding) : [],
    ),
  );
  return withLevels(record.execution, (finding) => (known.has(finding) ? "warn" : "fail"));
}

/** Undoes that. */
export function asConfigured({ execution, traits }: CellRecord): Execution {
  return withLevels(execution, ({ check, level }, index) => {
    const configured = traits.levels[check] ?? traits.findings?.[index]?.level ?? level;
    return configured === "off" ? level : configured;
  });
}
