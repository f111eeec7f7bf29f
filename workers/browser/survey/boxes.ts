// What the eye and the hand take an element for.
import { contrast } from "../../common/colors.js";
import { unstretched } from "../../common/stretch.js";
import { intersect, isSubstantial, type Rect } from "./geometry.js";
import { parseColor } from "./parse-color.js";
import type { Part } from "./part.js";

export const CONTROL =
  "a[href], button, select, textarea, summary, input:not([type=hidden]), [role=button], [role=tab], [role=combobox], [role=menuitem], [role=switch]";

export function isShown(part: Part): boolean {
  return part.opacity >= 0.3 && isSubstantial(part.rect) && part.style.visibility === "visible";
}

export function isControl(part: Part): boolean {
  return part.element.matches(CONTROL) && isShown(part);
}

/** Firefox sets a broken one as its text, which may run over several lines. */
export function isImage({ element }: Part): boolean {
  return /^(img|video|canvas|iframe)$/.test(element.localName) && element.getClientRects().length <= 1;
}

/** It has an edge that shows: a border, a shadow, or a ground of its own. */
export function isPainted(part: Part): boolean {
  const { style, display, parent } = part;
  if (display === "inline" || display === "contents" || part.isRoot || !isSubstantial(part.rect)) return false;
  const hasSides =
    style.borderLeftWidth !== "0px" && style.borderRightWidth !== "0px" && parseColor(style.borderLeftColor)[3] > 0;
  const hasShadow = style.boxShadow !== "none" && /[1-9][\d.]*px/.test(style.boxShadow);
  return (
    hasSides || hasShadow || part.hasImage || (parent !== undefined && contrast(part.ground, parent.ground) > 1.02)
  );
}

/** What a person sees of a control: its box, or if that is not painted, its content. */
export function faceOf(part: Part): Rect {
  const { element, rect } = part;
  const hasPseudo = (name: string): boolean => getComputedStyle(element, name).content !== "none";
  if (isPainted(part) || element.matches("input, select, textarea") || ["::before", "::after"].some(hasPseudo))
    return rect;
  const content = new Range();
  content.selectNodeContents(element);
  return intersect(rect, content.getBoundingClientRect());
}

/** It was put where it is, as a badge or a floating label is. */
export function isPlaced(part: Part): boolean {
  if (part.isOutOfFlow || part.isTransformed) return true;
  const { top, left, marginTop, marginBottom } = part.style;
  const isShifted = part.position === "relative" && (top !== "0px" || left !== "0px");
  return isShifted || Number.parseFloat(marginTop) < -8 || Number.parseFloat(marginBottom) < -8;
}

/** How far negative margins pull it to a side. */
export function pullOf({ style }: Part): number {
  return -Math.min(
    0,
    ...[style.marginLeft, style.marginRight, style.marginTop, style.marginBottom].map(
      (margin) => Number.parseFloat(margin) || 0,
    ),
  );
}

/** Such as `the button "Save"`. */
export function nameOfBox({ element }: Part): string {
  const text = unstretched(
    element.getAttribute("aria-label") ??
      element.getAttribute("alt") ??
      element.getAttribute("placeholder") ??
      (element as HTMLElement).innerText ??
      "",
  )
    .replace(/\s+/g, " ")
    .trim();
  const kind =
    { a: "link", button: "button", img: "image", input: "field", select: "field", textarea: "field" }[
      element.localName
    ] ?? `<${element.localName}>`;
  const letters = Array.from(text.slice(0, 100));
  return text ? `the ${kind} "${letters.slice(0, 30).join("")}${letters.length > 30 ? "…" : ""}"` : `the ${kind}`;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
