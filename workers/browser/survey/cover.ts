// What is painted on top of what, at one point of the viewport.
import { excess, type Rect } from "./geometry.js";
import { parseColor } from "./parse-color.js";
import type { Part } from "./part.js";
import type { Survey } from "./survey.js";

const REPLACED = /^(img|video|canvas|iframe|embed|object)$/;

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
      (backgroundImage !== "none" || parseColor(backgroundColor)[3] > 0.1)
    );
  });
}

/** Topmost first. Empty outside the viewport, and without what ignores the pointer. */
export function stackAt(rect: Rect, part: Part, { partOf }: Survey): Part[] {
  const root = part.element.getRootNode() as Document | ShadowRoot;
  const elements = root.elementsFromPoint((rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2);
  return elements.flatMap((element) => partOf.get(element) ?? []);
}

const overlays = new WeakMap<Survey, Part[]>();

/** Outside the viewport the browser cannot be asked, so a later, positioned ground around the spot is taken for a cover. */
function seemsCovered(rect: Rect, part: Part, survey: Survey): boolean {
  const candidates =
    overlays.get(survey) ?? survey.parts.filter((each) => each.isOutOfFlow && paintsGround(each, 0.1)).slice(0, 500);
  overlays.set(survey, candidates);
  return candidates.some(({ rect: cover, element, style }) => {
    const { x, y } = excess(rect, cover);
    const isLater = (element.compareDocumentPosition(part.element) & Node.DOCUMENT_POSITION_PRECEDING) !== 0;
    return x <= 0 && y <= 0 && isLater && style.visibility === "visible" && !style.zIndex.startsWith("-");
  });
}

/** Whether something else, such as a dialog, its backdrop or a sticky bar, is painted over this spot of a part. */
export function isCovered(rect: Rect, part: Part, survey: Survey): boolean {
  const lineage = new Set(part.lineage());
  const modal = document.querySelector(":modal");
  if (modal && ![...lineage].some(({ element }) => element === modal)) return true;
  const stack = stackAt(rect, part, survey);
  if (stack.length === 0) return seemsCovered(rect, part, survey);
  for (const other of stack) {
    if (lineage.has(other)) return false;
    const isOwnContent = other.parent === part && !other.isOutOfFlow;
    if (!isOwnContent && (paintsGround(other, 0.1) || hasPaintedPseudo(other))) return true;
  }
  return false;
}

/** A collapsed text has a fade, or a control that opens it. */
export function isFolded(cutter: Part): boolean {
  const around = [cutter.element.nextElementSibling, cutter.element.lastElementChild];
  const opens = (element: Element | null): boolean =>
    element !== null &&
    (element.matches("[aria-expanded]") ||
      /^.{0,12}\b(more|expand|show all)\b.{0,12}$/i.test(element.textContent?.trim() ?? "") ||
      getComputedStyle(element).backgroundImage.includes("gradient"));
  return hasPaintedPseudo(cutter) || around.some(opens);
}
