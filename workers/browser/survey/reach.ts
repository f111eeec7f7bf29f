// How far a user can see, with all the scrolling that the page offers.
import { intersect, type Rect } from "./geometry.js";
import type { Part } from "./part.js";
import type { Survey } from "./survey.js";
import { isViewportCut, viewportRect } from "./viewport.js";

/** The fixed element that it moves with. Under a transform, nothing is fixed to the screen. */
export function fixedAncestorOf(part: Part): Part | undefined {
  const lineage = [...part.lineage()];
  const fixed = lineage.findLast(({ position }) => position === "fixed");
  return fixed && !lineage.slice(lineage.indexOf(fixed) + 1).some(({ isTransformed }) => isTransformed)
    ? fixed
    : undefined;
}

export class Reach {
  readonly #survey: Survey;
  readonly #screen: Rect;
  readonly #page: Rect;
  readonly #inside = new Map<Part, Rect>();

  constructor(survey: Survey) {
    const { left, right } = viewportRect();
    this.#survey = survey;
    this.#screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    this.#page = isViewportCut() ? { ...survey.page, left, right } : survey.page;
  }

  /** Where this element can be brought into view. */
  of(part: Part): Rect {
    const { cutter } = part.outer;
    if (cutter) return this.inside(cutter);
    return fixedAncestorOf(part) && this.#survey.settings.fullHeight === undefined ? this.#screen : this.#page;
  }

  /** The same for its content. What a scrolling box loses at an edge, its content loses at that end. */
  inside(part: Part): Rect {
    if (part.inner.cutter !== part) return this.of(part);
    const known = this.#inside.get(part);
    if (known) return known;
    const { rect, scrolls, element, style } = part;
    const outer = this.of(part);
    const seen = intersect(rect, outer);
    const [moreX, moreY] = [element.scrollWidth - element.clientWidth, element.scrollHeight - element.clientHeight];
    // A box that starts at its far end counts its scrolling from there, below zero.
    const behindX =
      element.scrollLeft + (style.direction === "rtl" || style.flexDirection === "row-reverse" ? moreX : 0);
    const behindY = element.scrollTop + (style.flexDirection === "column-reverse" ? moreY : 0);
    const x =
      style.overflowX === "visible"
        ? outer
        : scrolls.x
          ? { left: seen.left - behindX, right: seen.right + moreX - behindX }
          : seen;
    const y =
      style.overflowY === "visible"
        ? outer
        : scrolls.y
          ? { top: seen.top - behindY, bottom: seen.bottom + moreY - behindY }
          : seen;
    const reach = { left: x.left, right: x.right, top: y.top, bottom: y.bottom };
    this.#inside.set(part, reach);
    return reach;
  }
}
