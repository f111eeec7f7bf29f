// Finds the style behind an overflow by trying the page without it. It puts every style back.
import type { Blame } from "../../common/authors.js";
import { UNTURNED_ATTRIBUTE, type Unturned } from "../../common/unturned.js";
import { parseColor } from "../survey/parse-color.js";

const MAX_DEPTH = 4;
const MAX_BLAMES = 4;

/** The likeliest first, each with the value that lifts it. */
const LIFTS: Record<string, string> = {
  "text-wrap-mode": "wrap",
  "min-width": "auto",
  width: "auto",
  "max-width": "none",
  height: "auto",
  "max-height": "none",
  "min-height": "auto",
  "flex-shrink": "1",
  "grid-template-columns": "none",
  "margin-left": "0px",
  "margin-right": "0px",
  left: "auto",
  top: "auto",
};

/** As the browser lists a node's styles: through slots and shadow roots. */
function lineageOf(element: Element): Element[] {
  const parent = element.assignedSlot ?? element.parentElement ?? (element.getRootNode() as Partial<ShadowRoot>).host;
  return [element, ...(parent ? lineageOf(parent) : [])];
}

/** How far the element and its text reach out of what is around them: to the right, to the left and below. */
function overhangsOf(element: Element, lineage: Element[]): number[] {
  const range = new Range();
  range.selectNodeContents(element);
  const rects = [element.getBoundingClientRect(), range.getBoundingClientRect()].filter(({ width }) => width > 0);
  const isFixed = lineage.some((each) => getComputedStyle(each).position === "fixed");
  const screen = new DOMRect(0, 0, document.documentElement.clientWidth, isFixed ? innerHeight : 1e9);
  const holders = lineage
    .slice(0, MAX_DEPTH + 2)
    .filter((each) => !each.matches("html, body") && !/^(inline|contents)$/.test(getComputedStyle(each).display));
  // Reaching below a box that scrolls is no fault.
  const scroller = holders.findIndex(
    (each) => each !== element && /auto|scroll/.test(getComputedStyle(each).overflowY),
  );
  const gaps = [...holders.map((each) => each.getBoundingClientRect()), screen].flatMap((bounds, depth) =>
    rects.map(({ left, right, bottom }) => [
      right - bounds.right,
      bounds.left - left,
      scroller >= 0 && depth >= scroller ? 0 : bottom - bounds.bottom,
    ]),
  );
  return [0, 1, 2].map((side) => Math.max(0, ...gaps.map((gap) => gap[side] ?? 0)));
}

function whileLifted<T>(holder: HTMLElement, property: string, value: string, measure: () => T): T {
  const { style } = holder;
  const [before, hadStyle] = [style.cssText, holder.hasAttribute("style")];
  style.setProperty("transition", "none", "important");
  const still = style.cssText;
  style.setProperty(property, value, "important");
  const result = measure();
  style.cssText = still;
  // Settles the style before a transition could start from the lifted one.
  holder.getBoundingClientRect();
  style.cssText = before;
  if (!hadStyle) holder.removeAttribute("style");
  return result;
}

export function blameSize(element: Element): Blame[] {
  const lineage = lineageOf(element);
  const overhangs = overhangsOf(element, lineage);
  const overhang = Math.max(...overhangs);
  const blames: Blame[] = [];
  if (overhang < 1) return blames;
  for (const [depth, holder] of lineage.slice(0, MAX_DEPTH + 1).entries()) {
    for (const [property, value] of Object.entries(LIFTS)) {
      const now = String(holder.computedStyleMap().get(property));
      // A share of the room is how a layout is meant to be, and a long word that needs more is not its fault.
      const isLifted = now === value || (property.endsWith("width") && /^(100|\d\d?(\.\d+)?)%$/.test(now));
      if (isLifted || !("style" in holder) || holder.matches("html, body")) continue;
      const left = whileLifted(
        holder as HTMLElement,
        property,
        value,
        () => overhangsOf(element, lineage)[overhangs.indexOf(overhang)] ?? 0,
      );
      if (left <= overhang * 0.1 + 1 && left < overhang && blames.push({ depth, property }) >= MAX_BLAMES)
        return blames;
    }
  }
  return blames;
}

export function blameSide(element: Element): Blame[] {
  const { property } = JSON.parse(element.getAttribute(UNTURNED_ATTRIBUTE) ?? "") as Unturned;
  return [{ depth: 0, property: property.replace(/:.*/, "") }];
}

/** How far up the first solid background is. */
export function groundDepth(element: Element): number {
  return lineageOf(element).findIndex((each) => parseColor(getComputedStyle(each).backgroundColor)[3] > 0.9);
}
