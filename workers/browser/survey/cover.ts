// The boxes that may be painted over a spot.
import { Bands, intersect, isSubstantial, type Rect } from "./geometry.js";
import { liesOver } from "./order.js";
import { parseColor } from "./parse-color.js";
import type { Part } from "./part.js";
import type { Survey } from "./survey.js";

const REPLACED = /^(img|video|canvas|iframe|embed|object)$/;
/** Less is a tint, under which all stays as plain as it was. */
const LEAST_VEIL = 0.1;

export const viewOf = (part: Part): Rect => intersect(part.rect, part.outer.view);

export function paintsGround(part: Part, leastAlpha = 0.3): boolean {
  const { fill, hasImage, element, style } = part;
  return (
    fill[3] * part.opacity >= leastAlpha ||
    (part.opacity > 0.5 && (hasImage || REPLACED.test(element.localName) || style.backdropFilter !== "none"))
  );
}

export function hasPaintedPseudo({ element }: Part): boolean {
  return ["::before", "::after"].some((pseudo) => {
    const { content, position, backgroundImage, backgroundColor } = getComputedStyle(element, pseudo);
    return (
      content !== "none" &&
      position !== "static" &&
      (backgroundImage !== "none" || parseColor(backgroundColor)[3] > LEAST_VEIL)
    );
  });
}

const indexes = new WeakMap<Survey, Bands<Part>>();

function indexGrounds(survey: Survey): Bands<Part> {
  const grounds = new Bands<Part>();
  for (const part of survey.parts) {
    if (part.isRoot || (part.display === "inline" && !REPLACED.test(part.element.localName))) continue;
    const rect = intersect(viewOf(part), survey.page);
    if (isSubstantial(rect) && paintsGround(part, LEAST_VEIL) && part.style.visibility === "visible")
      grounds.add(rect, part);
  }
  indexes.set(survey, grounds);
  return grounds;
}

/** The boxes that paint on this spot, the part's own ancestors among them. */
export function groundsAt(rect: Rect, survey: Survey): Part[] {
  return [...(indexes.get(survey) ?? indexGrounds(survey)).touching(intersect(rect, survey.page))];
}

export function boxesOver(part: Part, rect: Rect, survey: Survey): Part[] {
  return groundsAt(rect, survey).filter((box) => liesOver(box, part) !== "no" && !survey.areApart(box, part));
}

/** For what has no text to measure: one box is known to lie over the middle of it. */
export function isUnderBox(part: Part, { left, top, right, bottom }: Rect, survey: Survey): boolean {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const middle = { left: x - 2, right: x + 2, top: y - 2, bottom: y + 2 };
  return boxesOver(part, middle, survey).some((box) => liesOver(box, part) === "yes");
}
