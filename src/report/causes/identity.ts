// Pure: what makes two symptoms the same bug, in any cell and any scan. Positions and measures never count.
import { createHash } from "node:crypto";
import type { Finding } from "../schema.js";

/** What kind of element something is, apart from its place among its siblings. */
export interface ElementKind {
  /** The tags and classes of the element and its nearest ancestors, nearest first. */
  lineage: string[];
  /** One of them has a class or an id, so that the same lineage on another page is likely the same component. */
  isNamed: boolean;
  isInList: boolean;
  /** In the header, the navigation or another landmark around the content. */
  isInFrame: boolean;
}

/** The fault of these lies in the styles, whatever text brought it out. */
const STYLE_CHECKS = /overflow|overlap|collision|out-of-reach|invisible-text|stray-panel/;
/** These speak of a page as a whole, so on another route they are another bug. */
const PAGE_CHECKS =
  /^(blank-page|crash-screen|http-status|not-found|not-settled|same-as-sibling|silent-failure|state-not-shown|stuck-loading)$/;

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
  if (PAGE_CHECKS.test(check)) return [check, routeId, check === "not-settled" ? "" : withoutMeasures(message)].join();
  if (!kind) return [check, selector, withoutMeasures(message)].join();
  const element = [check, ...kind.lineage].join();
  if (STYLE_CHECKS.test(check) && kind.isNamed) return element;
  if (!kind.isInList) return [element, withoutNumbers(message).replace(/ It shows from .*/, "")].join();
  // Which row shows it first depends on the data and the viewport.
  const value = check === "leaked-value" ? /^"[^"]*"/.exec(message) : check === "a11y" && withoutCount(message);
  return [element, kind.isInFrame ? "" : routeId, value].join();
}
