// Pure: what a cell has lost and gained since the last scan.
import { CHECKS_ACROSS_CELLS } from "../../workers/checks/registry.js";
import type { Execution } from "../report/schema.js";

export interface NewsItem {
  status: "fixed" | "new";
  label: string;
  message: string;
}

/** By what stays the same while a defect only grows or shrinks. */
function symptomsOf(execution: Execution | undefined, isFinal: boolean): Map<string, Omit<NewsItem, "status">> {
  const { failures = [], findings = [] } = execution ?? {};
  const known = findings.filter(({ check }) => isFinal || !CHECKS_ACROSS_CELLS.some(({ id }) => id === check));
  // That failure only repeats a finding.
  const own = failures.filter(({ code }) => code !== "CHECK_FAILED" || !findings.some(({ level }) => level === "fail"));
  return new Map([
    ...own.map(({ code, message }) => [`${code} ${message.replace(/\d+/g, "")}`, { label: code, message }] as const),
    ...known.map(({ check, selector, message }) => [`${check} ${selector}`, { label: check, message }] as const),
  ]);
}

/** Findings that compare cells are known only once the execution `isFinal`. A cell with no picture has mended none. */
export function newsOf(before: Execution | undefined, after: Execution, isFinal: boolean): NewsItem[] {
  const [old, now] = [symptomsOf(before, isFinal), symptomsOf(after, isFinal)];
  const wasChecked = after.failures.every(({ code }) => /^(ASSERTION|CHECK|VISUAL|PAGE|CONSOLE|FAILED)_/.test(code));
  return [
    ...[...old].flatMap(([key, symptom]) =>
      now.has(key) || !wasChecked ? [] : { status: "fixed" as const, ...symptom },
    ),
    ...[...now].flatMap(([key, symptom]) => (old.has(key) ? [] : { status: "new" as const, ...symptom })),
  ];
}
