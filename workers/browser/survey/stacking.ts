// Whether one box was meant to lie over another.
import { isImage, isPlaced, isPopup, pullOf } from "./boxes.js";
import { heightOf, intersect, type Rect } from "./geometry.js";
import type { Part } from "./part.js";
import type { Survey } from "./survey.js";

export const TOLERANCE_PX = 4;

export const viewOf = (part: Part): Rect => intersect(part.rect, part.outer.view);

/** Each one's line of ancestors up to the first that they share. Nothing if one holds the other. */
export function branchesOf(a: Part, b: Part): [Part[], Part[]] | undefined {
  const [first, second] = [[...a.lineage()], [...b.lineage()]];
  const shared = first.findIndex((part) => second.includes(part));
  const branches: [Part[], Part[]] = [first.slice(0, shared), second.slice(0, second.indexOf(first[shared] as Part))];
  return branches.every((branch) => branch.length > 0) ? branches : undefined;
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
  return (
    sharesCell ||
    isBesideFloat ||
    depth <= pull + TOLERANCE_PX ||
    all.some((part) => isPlaced(part) || part.position === "sticky" || part.isRotated)
  );
}

/** It floats over the page on purpose, and can be closed or goes by itself. */
export function isOverlay(branch: Part[], { settings }: Survey): boolean {
  const floating = branch.filter((part) => part.isOutOfFlow);
  const isRaised = (part: Part): boolean =>
    part.position === "absolute" &&
    /[1-9][\d.]*px/.test(part.style.boxShadow) &&
    !part.element.matches("button, a, header, nav");
  const isNotice = ({ element }: Part): boolean =>
    element.matches("[role=alert], [role=status], [aria-live], [aria-busy=true]") ||
    /cookie/i.test(element.textContent.slice(0, 600));
  return (
    floating.length > 0 &&
    (Boolean(settings.hasActed) || branch.some(isPopup) || floating.some((part) => isRaised(part) || isNotice(part)))
  );
}
export function paintsOpaque(part: Part): boolean {
  return (
    part.fill[3] * part.opacity >= 0.7 ||
    (isImage(part) &&
      part.opacity > 0.7 &&
      !/\.(svg|png|webp)/.test(part.element.getAttribute("src") ?? "") &&
      part.element.localName === "img")
  );
}

/** Whether a box that does not scroll with a part stays over it however far the part is scrolled. */
export function staysUnder(part: Part, rect: Rect, box: Part): boolean {
  if (part.layer?.position === "sticky" || (!box.layer && part.layer)) return false;
  const scrollers = [...part.lineage()].filter(({ scrolls }) => scrolls.x || scrolls.y);
  const elements = [
    ...scrollers.map(({ element }) => element),
    ...(part.layer ? [] : [document.scrollingElement ?? document.documentElement]),
  ];
  const up = elements.reduce(
    (sum, element) => sum + element.scrollHeight - element.clientHeight - element.scrollTop,
    0,
  );
  const down = elements.reduce((sum, element) => sum + element.scrollTop, 0);
  const goesSideways = scrollers.some(({ element }) => element.scrollWidth > element.clientWidth + 1);
  const getsAbove = box.rect.top > heightOf(rect) && rect.bottom - up <= box.rect.top + 2;
  const getsBelow = box.rect.bottom < innerHeight - heightOf(rect) && rect.top + down >= box.rect.bottom - 2;
  return !goesSideways && !getsAbove && !getsBelow;
}
