// Which elements a user could act on now.
import { allRoots } from "../roots.js";
import { parentOf } from "./clipping.js";

export const CONTROL =
  "a[href], button, input, select, textarea, summary, [contenteditable=true], [role=button], [role=link], [role=tab], [role=combobox], [role=option], [role^=menuitem], [role=checkbox], [role=switch], [role=radio]";

export function everyElement<T extends Element = Element>(selector: string): T[] {
  return allRoots().flatMap((root) => [...root.querySelectorAll<T>(selector)]);
}

/** Itself, then each ancestor, through shadow roots and slots. */
export function lineageOf(element: Element): Element[] {
  const lineage: Element[] = [];
  for (let next: Element | undefined = element; next; next = next.assignedSlot ?? parentOf(next)) lineage.push(next);
  return lineage;
}

function topAt(x: number, y: number): Element | null {
  let top = document.elementFromPoint(x, y);
  for (let inner; (inner = top?.shadowRoot?.elementFromPoint(x, y)) && inner !== top;) top = inner;
  return top;
}

/** Whether it is not behind a dialog, under something that floats, or in a drawer beside the screen. */
export function isReachable(element: Element): boolean {
  const lineage = lineageOf(element);
  const modal = [...document.querySelectorAll(":modal")].at(-1);
  if (lineage.some((part) => part.hasAttribute("inert")) || (modal && !lineage.includes(modal))) return false;
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const floats = (part: Element): boolean => getComputedStyle(part).position === "fixed";
  if (right <= 0 || left >= innerWidth)
    return (
      lineage.some(
        (part) =>
          /auto|scroll/.test(getComputedStyle(part).overflowX) &&
          part.scrollWidth > part.clientWidth &&
          part.getBoundingClientRect().right > 0 &&
          part.getBoundingClientRect().left < innerWidth,
      ) ||
      (right > 0 && !lineage.some(floats))
    );
  const hit = topAt((Math.max(left, 0) + Math.min(right, innerWidth)) / 2, (top + bottom) / 2);
  const above = hit ? lineageOf(hit) : [];
  // A bar that covers it now can be scrolled away from. A backdrop cannot.
  const isBackdrop = (part: Element): boolean =>
    floats(part) && !lineage.includes(part) && part.getBoundingClientRect().height > innerHeight / 2;
  return !above.some(isBackdrop) && getComputedStyle(element).pointerEvents !== "none";
}

/** The place of the first that a user could reach, with controls ahead of plain text. -1 if there is none at all. */
export function pickReachable(elements: Element[]): number {
  const scores = elements
    .slice(0, 50)
    .map((element) => Number(isReachable(element)) * 2 + Number(element.closest(CONTROL) !== null));
  return scores.indexOf(Math.max(...scores));
}

/** For the controls that are known by an attribute. */
export function listControlSelectors(): string[] {
  return everyElement(CONTROL)
    .filter((element) => element.checkVisibility())
    .slice(0, 1000)
    .flatMap((element) => {
      const attribute = ["data-testid", "name"].find((name) => element.hasAttribute(name));
      if (element.id && !/\d/.test(element.id)) return `#${CSS.escape(element.id)}`;
      return attribute ? `[${attribute}=${JSON.stringify(element.getAttribute(attribute))}]` : [];
    });
}
