// Pure: what makes two symptoms one cause, in any cell. Positions and measures never count. Version 1 of known.json
// names its entries by these ids, so they must stay as they are.
import { createHash } from "node:crypto";
import { checkOf } from "../../../workers/checks/registry.js";
import type { ElementKind } from "../element-kind.js";
import type { Finding } from "../schema.js";

export function idOf(key: string): string {
  return createHash("sha256").update(key).digest("hex").slice(0, 10);
}

export function withoutCount(message: string): string {
  return message.replace(/ \(and \d+ more[^)]*\)/g, "");
}

/** Sizes, times and ports differ between viewports and machines. A status or a count tells bugs apart, and stays. */
export function withoutMeasures(message: string): string {
  return withoutCount(message)
    .replace(/\b[a-z]{2,5}:\/\/(localhost|[\d.]{7,15}|\[[\da-f:]{2,39}\])(:\d+)?/g, "")
    .replace(/\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b|#[\da-f]{6}\b/g, "#")
    .replace(/\b\d{1,20}\.\d+|\b\d{1,20}(?= ?(px|ms|s|bytes)\b|%|×| to \d+ px)|(?<=×)\d+|\d{7,}/g, "#");
}

export function withoutNumbers(message: string): string {
  return withoutMeasures(message).replace(/[\d#][\d#,.]*/g, "#");
}

/** Every story has the same root, which is no sign of the same component. */
export function inStory(kind: ElementKind, routeId: string): ElementKind {
  const isAtRoot = kind.lineage.slice(0, 2).some((step) => step.includes("#storybook-root"));
  return isAtRoot || !kind.isNamed ? { ...kind, lineage: [...kind.lineage, routeId] } : kind;
}

export function findingKey({ check, message, selector }: Finding, routeId: string, kind?: ElementKind): string {
  const traits = checkOf(check);
  const words = traits?.wordsOfCause?.(withoutCount(message));
  if (traits?.isOneCausePer === "route") return [check, routeId, words ?? withoutMeasures(message)].join();
  if (!kind) return [check, selector, withoutMeasures(message)].join();
  const element = [check, ...kind.lineage].join();
  if (traits?.isOneCausePer === "style" && kind.isNamed) return element;
  if (!kind.isInList) return [element, withoutNumbers(message).replace(/ It shows from .*/, "")].join();
  // Which row shows it first depends on the data and the viewport.
  return [element, kind.isInFrame ? "" : routeId, words ?? false].join();
}
