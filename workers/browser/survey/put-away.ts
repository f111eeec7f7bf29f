// Whether a box that cuts its content off gives a sign of that, or a way to see the rest.
import { CONTROL } from "./boxes.js";
import { hasPaintedPseudo } from "./cover.js";
import { excess, heightOf, widthOf, type Rect } from "./geometry.js";
import type { Part } from "./part.js";

/** No scrollbar is thicker. */
const RAIL_PX = 17;

/** An ellipsis is drawn only for a block's own lines, at that block's own edge. */
export function showsEllipsis(part: Part): boolean {
  for (const { display, style, rect, outer, element } of part.lineage()) {
    if (display === "inline" || display === "contents") continue;
    if (style.webkitLineClamp !== "none") return true;
    if (style.textOverflow !== "clip" && style.overflowX !== "visible" && !/flex|grid/.test(display))
      return excess(rect, outer.cut).x <= 2;
    // A box in a line gives way to the ellipsis as a whole, unless the line starts with it.
    if (!display.startsWith("inline") || !element.previousSibling?.textContent?.trim()) return false;
  }
  return false;
}

/** A collapsed text has a fade, or one control after it that opens it. */
export function isFolded(cutter: Part): boolean {
  const opens = (element: Element | null): boolean =>
    element !== null &&
    (element.matches("[aria-expanded]") || getComputedStyle(element).backgroundImage.includes("gradient"));
  const next = cutter.element.nextElementSibling;
  const [only, another] = next?.matches(CONTROL) ? [next] : (next?.querySelectorAll(CONTROL) ?? []);
  const isFollowedByControl = only !== undefined && !another && only.textContent.trim() === next?.textContent.trim();
  return hasPaintedPseudo(cutter) || isFollowedByControl || [next, cutter.element.lastElementChild].some(opens);
}

/** A track that is set to slide, or arrows beside it. */
function canSlide(track: Part): boolean {
  const lineage = [...track.lineage()].slice(0, 3);
  const isSetToMove = ({ style, element }: Part): boolean =>
    /transform|translate|left/.test(`${style.transitionProperty} ${style.willChange}`) ||
    (style.transitionProperty === "all" && style.transitionDuration !== "0s") ||
    style.scrollSnapType !== "none" ||
    style.cursor === "grab" ||
    style.touchAction.includes("pan-y") ||
    element.hasAttribute("aria-roledescription");
  const isArrow = (control: Element): boolean =>
    !track.element.contains(control) && !/\p{L}{2}/u.test(control.textContent);
  const around = lineage.findLast(({ rect, isRoot }) => !isRoot && heightOf(rect) < heightOf(track.rect) + 120);
  return (
    lineage.some(isSetToMove) || [...(around?.element.querySelectorAll("button") ?? [])].filter(isArrow).length > 1
  );
}

/** One of a row of equally wide items, each of which fills the box or can be brought into it. */
export function isSlide(part: Part, bounds: Rect): boolean {
  const { parent, rect } = part;
  return isInRow(part, bounds) && parent !== undefined && (widthOf(rect) >= widthOf(bounds) * 0.9 || canSlide(parent));
}

/** One of a row of equally wide items, which goes on past the edge. */
export function isInRow({ element, rect, display }: Part, bounds: Rect): boolean {
  const neighbour = element.previousElementSibling?.getBoundingClientRect();
  const isBeside =
    neighbour !== undefined && Math.abs(neighbour.top - rect.top) < 2 && Math.abs(neighbour.width - widthOf(rect)) < 2;
  return isBeside && display !== "table-cell" && widthOf(rect) > 80 && excess(rect, bounds).x > 0;
}

/** It has been scrolled, draws a scrollbar of its own, or follows a box beside it as a table's head does. */
export function isScrolledByScript({ element, rect, parent }: Part): boolean {
  if (element.scrollLeft !== 0 || element.scrollTop !== 0) return true;
  const isRail = (other: Element): boolean => {
    const { width, height } = other.getBoundingClientRect();
    const isThin = Math.min(width, height) <= RAIL_PX && Math.max(width, height) >= RAIL_PX * 2;
    return isThin && getComputedStyle(other).position === "absolute" && other.textContent.trim() === "";
  };
  const leads = (other: Element): boolean =>
    other !== element &&
    other.scrollWidth > other.clientWidth + 1 &&
    Math.abs(other.scrollWidth - element.scrollWidth) <= RAIL_PX * 2 &&
    Math.abs(other.clientWidth - widthOf(rect)) <= RAIL_PX * 2 &&
    /auto|scroll/.test(getComputedStyle(other).overflowX);
  const around = parent?.parent?.element ?? parent?.element;
  const near = [
    ...(around?.querySelectorAll(":scope > *, :scope > * > *, :scope > * > * > *, :scope > * > * > * > *") ?? []),
  ];
  const own = [...element.children, ...(parent?.element.children ?? [])].slice(-50);
  return own.some(isRail) || near.slice(0, 300).some(leads);
}
