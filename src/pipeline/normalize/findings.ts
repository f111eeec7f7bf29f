import type { CheckLevels } from "../../config/schema/checks.js";
import { levelOf, type Observation } from "../../protocol/cell.js";
import { withoutMeasures } from "../../report/causes/identity.js";
import { checkFailure } from "../../report/known/gate.js";
import type { Mark } from "../../report/known/marks.js";
import type { CellRecord } from "../../report/records.js";
import { redactText } from "../../report/redact.js";
import type { ElementOrigin, Execution, Finding } from "../../report/schema.js";

function redactAll<T>(value: T): T {
  return JSON.parse(JSON.stringify(value), (_, each: unknown) =>
    typeof each === "string" ? redactText(each) : each,
  ) as T;
}

/** Without what is absent. */
export function toOrigin({ selector, source, rule, clues }: ElementOrigin): ElementOrigin {
  return redactAll({ selector, source, rule, clues: source?.line ? undefined : clues });
}

export function toFinding(observation: Observation, levels: Partial<CheckLevels>): Finding | undefined {
  const { check, message, box, closeUp, widths, picture } = observation;
  const level = levelOf(observation, levels);
  if (level === "off") return undefined;
  return {
    check,
    level,
    message: redactText(message),
    ...toOrigin(observation),
    ...(box && { box }),
    ...(closeUp && { closeUp }),
    ...(widths && { widths, picture }),
  };
}

/** A finding with no element is known by its subject, or else by its message. */
export function toMarks(observation: Observation): Mark[] {
  const {
    message,
    subject,
    source,
    clues,
    widths,
    spoilsPicture,
    marks = [{ clues: { subject }, measures: {} }],
  } = observation;
  const more = { span: widths && widths.to - widths.from, spoils: spoilsPicture ? 1 : undefined };
  const origin = { file: source?.file, component: clues?.component };
  return redactAll(
    marks.map((mark, index) => ({
      clues: mark.clues.role
        ? { ...mark.clues, ...(index === 0 && origin) }
        : { subject: mark.clues.subject ?? withoutMeasures(message) },
      measures: { ...mark.measures, ...more },
    })),
  );
}

/** Adds findings to an execution, which may fail it. */
export function withFindings(execution: Execution, added: Finding[]): Execution {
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
  const added = observations.flatMap((observation) => toFinding(observation, levels) ?? []);
  return withFindings({ ...execution, findings, failures }, added);
}
