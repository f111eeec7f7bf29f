// Pure: all that is wrong with one cell, with the symptoms of one bug put together.
import { checkOf } from "../../../workers/checks/registry.js";
import { boxesOverlap } from "../../shared/boxes.js";
import { groupBy } from "../../shared/group-by.js";
import { describeMismatch } from "../environment.js";
import type { Gravity } from "../gravity.js";
import type { CellRecord } from "../records.js";
import type { Cause, Change, Execution, Failure, Finding, Source } from "../schema.js";
import { findingKey, idOf, withoutCount, withoutMeasures } from "./identity.js";

export interface Symptom {
  id: string;
  level: Cause["level"];
  label: string;
  message: string;
  gravity: Gravity;
  finding?: Finding;
  change?: Change;
  look?: string | undefined;
  source?: Source | undefined;
  excerpt?: string | undefined;
}

/** The root comes first. */
export type Bug = [Symptom, ...Symptom[]];

/** The failures that others may follow from in the same cell. */
const FAILURE_FOLLOWS_FROM: Record<string, string[]> = {
  PAGE_ERROR: ["STORY_FAILED"],
  CONSOLE_ERROR: ["STORY_FAILED"],
};

const GRAVITY_OF_FAILURES: Record<string, Gravity> = {
  NAVIGATION_FAILED: "loses the page",
  STORY_FAILED: "loses the page",
  PAGE_ERROR: "loses the page",
};

const MAX_TITLE_LENGTH = 200;
/** Room for the padding of what a text pushes out. */
const EDGE_PX = 32;

export function titleOf(message: string): string {
  const letters = Array.from(
    withoutCount(message)
      .trim()
      .replace(/:\s*\n\s*/, ": ")
      .replace(/\n[^]*/, ""),
  );
  return letters.length > MAX_TITLE_LENGTH ? `${letters.slice(0, MAX_TITLE_LENGTH).join("")}…` : letters.join("");
}

export function findingIdAt({ execution, traits }: CellRecord, index: number): string {
  return traits.findings?.[index]?.key ?? idOf(findingKey(execution.findings[index] as Finding, execution.routeId));
}

/** Leaves out those that only repeat a finding. A check that crashed has no finding, and stays. */
export function ownFailures({ failures, findings }: Execution): Failure[] {
  return failures.filter(
    ({ code, message }) => code !== "CHECK_FAILED" || !findings.some(({ check }) => message.startsWith(`${check}: `)),
  );
}

function changesOf({ execution, traits }: CellRecord, { code: label, message }: Failure): Symptom[] {
  const { routeId, stateId, visual } = execution;
  const changes = (traits.changes ?? []).flatMap(({ key, look, title, excerpt, isAccepted }, index): Symptom | [] => {
    if (isAccepted) return [];
    return {
      id: key,
      look,
      level: "fail",
      gravity: "minor",
      label,
      message: title,
      excerpt,
      change: visual?.changes?.[index],
    };
  });
  const key = describeMismatch(traits.baselineMadeOn, traits.environment) ?? `${routeId}/${stateId}`;
  return changes.length > 0 ? changes : [{ id: idOf(label + key), level: "fail", gravity: "minor", label, message }];
}

function symptomsOf(record: CellRecord): Symptom[] {
  const { execution, traits } = record;
  const failures = ownFailures(execution).flatMap((failure): Symptom[] => {
    const { code: label, message, source } = failure;
    if (label === "VISUAL_CHANGE") return changesOf(record, failure);
    return [
      {
        id: idOf([label, withoutMeasures(message), source?.file].join()),
        level: "fail",
        gravity: GRAVITY_OF_FAILURES[label] ?? "loses a function",
        label,
        message,
        source,
      },
    ];
  });
  const findings = execution.findings.map((finding, index): Symptom => {
    const { excerpt, gravity = checkOf(finding.check)?.gravity ?? "spoils a corner" } = traits.findings?.[index] ?? {};
    return {
      id: findingIdAt(record, index),
      level: finding.level,
      gravity,
      label: finding.check,
      message: finding.message,
      finding,
      excerpt,
    };
  });
  const note = (label: string, message: string): Symptom => ({
    id: idOf(label + withoutMeasures(message)),
    level: "note",
    gravity: "minor",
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

function depthOf(check: string): number {
  return checkOf(check)?.layoutDepth ?? Infinity;
}

function explainsLayout(root: Finding, { check, selector, box, picture }: Finding): boolean {
  if (depthOf(root.check) >= depthOf(check) || root.picture?.path !== picture?.path) return false;
  if (selector !== undefined && root.selector === selector) return true;
  if (!checkOf(check)?.followsWhatEndsAtItsEdge || !box || !root.box) return false;
  return boxesOverlap(box, root.box) && Math.abs(root.box.x + root.box.width - box.x - box.width) <= EDGE_PX;
}

function parentOf({ label, finding, change }: Symptom, all: Symptom[]): Symptom | undefined {
  if (change)
    return all.find(
      (other) =>
        checkOf(other.label)?.isOfVisualChange && other.finding?.box && boxesOverlap(other.finding.box, change.box),
    );
  if (finding && depthOf(label) < Infinity)
    return all
      .filter((other) => other.finding && explainsLayout(other.finding, finding))
      .toSorted((a, b) => depthOf(a.label) - depthOf(b.label))[0];
  const parents = checkOf(label)?.followsFrom ?? FAILURE_FOLLOWS_FROM[label] ?? [];
  return parents.flatMap((parent) => all.filter((other) => other.label === parent))[0];
}

/** A finding that is `known` explains none that is new. */
export function bugsOf(record: CellRecord, known = new Set<Finding | undefined>()): Bug[] {
  const all = symptomsOf(record);
  const fresh = all.filter(({ finding }) => !known.has(finding));
  const rootOf = (symptom: Symptom): Symptom => {
    const parent = parentOf(symptom, known.has(symptom.finding) ? all : fresh);
    return parent ? rootOf(parent) : symptom;
  };
  return Array.from(groupBy(all, rootOf), ([root, group]) => [root, ...group.filter((symptom) => symptom !== root)]);
}
