// A cause in words, the same in every output.
import { plural } from "../../shared/plural.js";
import { hasKnown, type FinishedScan } from "../records.js";
import type { Cause, ElementOrigin } from "../schema.js";

export const LEVEL_MARKS = { fail: "✕", warn: "!", note: "·" } as const;

const MAX_ROUTES = 20;

export type Fact = [name: string, value: string];

function placeOf({ file, line }: { file?: string | undefined; line?: number | undefined }): string {
  return [file, line].filter(Boolean).join(":");
}

export function originFacts({ source, rule, clues, selector }: ElementOrigin): Fact[] {
  const { component, testId, classes, text } = clues ?? {};
  const terms = [
    component && `<${component}>`,
    testId && `test id "${testId}"`,
    classes && `class "${classes.join(" ")}"`,
    text && `"${text}"`,
  ];
  const facts: [string, string | undefined][] = [
    ["Source", source && placeOf(source)],
    ["Rule", rule && (rule.file ? `${rule.selector} in ${placeOf(rule)}` : rule.selector)],
    ["Search for", terms.filter(Boolean).join(", ")],
    ["Element", selector],
  ];
  return facts.filter((fact): fact is Fact => Boolean(fact[1]));
}

export function causeFacts(cause: Cause): Fact[] {
  const facts: [string, string | undefined][] = [
    ["Only in", cause.onlyIn?.join(", ")],
    ["Routes", cause.routes && listSome(cause.routes, MAX_ROUTES)],
    ["Story", cause.storyFile === cause.source?.file ? undefined : cause.storyFile],
    ["HTML", cause.excerpt],
    ["Mocks", cause.mocks.join("; ")],
    ["Scenario", cause.scenarioSource],
    ["Steps", cause.steps.join("; ")],
  ];
  return [...originFacts(cause), ...facts.filter((fact): fact is Fact => Boolean(fact[1]))];
}

function listSome(names: string[], most: number): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

export function listCells({ cells }: Cause, most: number): string {
  return listSome(cells, most);
}

export function statusOf({ status }: Cause, { records }: FinishedScan): Cause["status"] {
  return hasKnown(records) ? status : undefined;
}

/** Such as "3 causes: 1 new, 2 known. 1 fixed." */
export function countCauses({ report: { causes = [], fixed = [] }, records }: FinishedScan): string {
  const [fresh = 0, known = 0] = ["new", "known"].map(
    (status) => causes.filter((each) => each.status === status).length,
  );
  const slight = causes.filter(({ folded }) => folded).length;
  if (!hasKnown(records))
    return fresh > 0 ? plural(fresh, "cause") + (slight > 0 ? `, ${slight} of them slight` : "") : "";
  return `${plural(fresh, "new cause")}, ${known} known, ${fixed.length} fixed`;
}
