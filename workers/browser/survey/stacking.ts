// Whether the layout has put two boxes in one place on purpose.
import { isPlaced, pullOf } from "./boxes.js";
import { paintsGround } from "./cover.js";
import { areaOf, intersect } from "./geometry.js";
import type { Part } from "./part.js";

export const TOLERANCE_PX = 4;

/** Anything smaller is an avatar, a marker or a badge, which are often heaped. */
const LEAST_CARD_PX = 3000;

/** Two rows or cards of one list, which lie side by side. Slides and a deck lie mostly on one another. */
export function areNeighbours(branches: [Part[], Part[]]): boolean {
  const [first, second] = branches.map((branch) => branch.at(-1)) as [Part, Part];
  const isCard = ({ rect, element, isRotated, layer, parent }: Part): boolean =>
    areaOf(rect) >= LEAST_CARD_PX && !isRotated && layer === parent?.layer && element.textContent.trim() !== "";
  const isAlike =
    first.element.localName === second.element.localName &&
    first.position === second.position &&
    (first.element.classList[0] === second.element.classList[0] || first.fill.join() === second.fill.join());
  const isOneSize = ([a, b]: [number, number]): boolean => Math.min(a, b) >= Math.max(a, b) * 0.9;
  const sizes = ({ rect }: Part): [number, number] => [rect.right - rect.left, rect.bottom - rect.top];
  const [[width, height], [otherWidth, otherHeight]] = [sizes(first), sizes(second)];
  return (
    isAlike &&
    (isOneSize([width, otherWidth]) || isOneSize([height, otherHeight])) &&
    [first, second].every(isCard) &&
    areaOf(intersect(first.rect, second.rect)) < Math.min(areaOf(first.rect), areaOf(second.rect)) * 0.7
  );
}

/** The layout has stacked them: by placing one, by pulling it over, or by giving both one cell of a grid. */
export function isStacked(branches: [Part[], Part[]], depth: number): boolean {
  const all = branches.flat();
  const [first, second] = branches.map((branch) => branch.at(-1)) as [Part, Part];
  const sharesCell =
    Boolean(first.parent?.display.includes("grid")) &&
    first.style.gridColumnStart !== "auto" &&
    first.style.gridRowStart !== "auto";
  const isBesideFloat =
    all.some(({ style }) => style.float !== "none") && [first, second].some(({ style }) => style.float === "none");
  const pull = all.reduce((sum, part) => sum + pullOf(part), 0);
  // A script that places each of a list's items means them to be apart.
  const placeable = areNeighbours(branches) ? all.filter((part) => part !== first && part !== second) : all;
  return (
    sharesCell ||
    isBesideFloat ||
    depth <= pull + TOLERANCE_PX ||
    placeable.some((part) => isPlaced(part) || part.position === "sticky" || part.isRotated)
  );
}

/** One slide lies on the next, a veil on its panel, a badge on its icon, and a field's own button in the field. */
export function isDressing(box: Part, [own, theirs]: [Part[], Part[]]): boolean {
  const [ownTop, theirTop] = [own.at(-1), theirs.at(-1)] as [Part, Part];
  const holder = areaOf(theirTop.parent?.rect ?? box.rect);
  const isVeil =
    paintsGround(box) &&
    areaOf(intersect(ownTop.rect, box.rect)) > areaOf(ownTop.rect) * 0.9 &&
    box.layer === ownTop.layer &&
    areaOf(box.rect) > holder * 0.7;
  const isBadge = areaOf(box.rect) < 1200 && theirTop.isOutOfFlow && holder < 8000;
  return isVeil || isBadge || own.some((each) => each.isRotated || each.element.getAttribute("aria-hidden") === "true");
}
