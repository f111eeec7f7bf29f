// Pure: all that is wrong with one cell, with the symptoms of one bug put together.
import { boxesOverlap } from "../../shared/boxes.js";
import { groupBy } from "../../shared/group-by.js";
import { describeMismatch } from "../environment.js";
import type { CellRecord } from "../records.js";
import type { Cause, Change, Execution, Failure, Finding, Source } from "../schema.js";
import { findingKey, idOf, withoutMeasures } from "./identity.js";

export interface Symptom {
  id: string;
  level: Cause["level"];
  label: string;
  message: string;
  finding?: Finding;
  change?: Change;
  source?: Source | undefined;
  excerpt?: string | undefined;
}

/** The root comes first. */
export type Bug = [Symptom, ...Symptom[]];

/** What each may follow from in the same cell, the likeliest first. */
const FOLLOWS_FROM: Record<string, string[]> = {
  PAGE_ERROR: ["STORY_FAILED"],
  CONSOLE_ERROR: ["STORY_FAILED"],
  "blank-page": ["PAGE_ERROR", "http-status"],
  "crash-screen": ["PAGE_ERROR", "http-status", "data-failed"],
  "state-not-shown": ["silent-failure", "stuck-loading", "blank-page", "crash-screen"],
  "same-as-sibling": [
    "state-not-shown",
    "silent-failure",
    "stuck-loading",
    "READINESS_FAILED",
    "STEP_FAILED",
    "MOCK_UNUSED",
  ],
};

/** On one element, the later of these follow from the earlier. */
const LAYOUT = ["text-overflow", "box-overflow", "out-of-reach", "collision", "text-overlap", "page-overflow"];
/** Room for the padding of what a text pushes out. */
const EDGE_PX = 32;

/** Leaves out those that only repeat a finding. A check that crashed has no finding, and stays. */
export function ownFailures({ failures, findings }: Execution): Failure[] {
  return failures.filter(
    ({ code, message }) => code !== "CHECK_FAILED" || !findings.some(({ check }) => message.startsWith(`${check}: `)),
  );
}

function changesOf({ execution, traits }: CellRecord, { code: label, message }: Failure): Symptom[] {
  const { routeId, stateId, visual } = execution;
  const changes = (traits.changes ?? []).map(({ key, title, excerpt }, index): Symptom => {
    return { id: key, level: "fail", label, message: title, excerpt, change: visual?.changes?.[index] };
  });
  const key = describeMismatch(traits.baselineMadeOn, traits.environment) ?? `${routeId}/${stateId}`;
  return changes.length > 0 ? changes : [{ id: idOf(label + key), level: "fail", label, message }];
}

function symptomsOf(record: CellRecord): Symptom[] {
  const { execution, traits } = record;
  const failures = ownFailures(execution).flatMap((failure): Symptom[] => {
    const { code: label, message, source } = failure;
    if (label === "VISUAL_CHANGE") return changesOf(record, failure);
    return [
      { id: idOf([label, withoutMeasures(message), source?.file].join()), level: "fail", label, message, source },
    ];
  });
  const findings = execution.findings.map((finding, index): Symptom => {
    const { key = idOf(findingKey(finding, execution.routeId)), excerpt } = traits.findings?.[index] ?? {};
    return { id: key, level: finding.level, label: finding.check, message: finding.message, finding, excerpt };
  });
  const note = (label: string, message: string): Symptom => ({
    id: idOf(label + withoutMeasures(message)),
    level: "note",
    label,
    message,
  });
  return [
    ...failures,
    ...findings,
    ...(execution.flaky ? [note("flaky", "It passed only on a retry.")] : []),
    ...(execution.warnings ?? []).map((message) => note("note", message)),
  ];
}

function explainsLayout(root: Finding, { check, selector, box, picture }: Finding): boolean {
  if (!LAYOUT.slice(0, LAYOUT.indexOf(check)).includes(root.check) || root.picture?.path !== picture?.path)
    return false;
  if (selector !== undefined && root.selector === selector) return true;
  if (check !== "page-overflow" || !box || !root.box) return false;
  return boxesOverlap(box, root.box) && Math.abs(root.box.x + root.box.width - box.x - box.width) <= EDGE_PX;
}

function parentOf({ label, finding, change }: Symptom, all: Symptom[]): Symptom | undefined {
  if (change)
    return all.find(
      (other) => other.label === "unsteady" && other.finding?.box && boxesOverlap(other.finding.box, change.box),
    );
  const candidates = (FOLLOWS_FROM[label] ?? (LAYOUT.includes(label) ? LAYOUT : [])).flatMap((parent) =>
    all.filter((other) => other.label === parent),
  );
  if (!LAYOUT.includes(label)) return candidates[0];
  return candidates.find((other) => finding && other.finding && explainsLayout(other.finding, finding));
}

export function bugsOf(record: CellRecord): Bug[] {
  const all = symptomsOf(record);
  const rootOf = (symptom: Symptom): Symptom => {
    const parent = parentOf(symptom, all);
    return parent ? rootOf(parent) : symptom;
  };
  return Array.from(groupBy(all, rootOf), ([root, group]) => [root, ...group.filter((symptom) => symptom !== root)]);
}
