import type { Box } from "../../common/page-messages.js";
import { selectorOf } from "../survey/describe.js";
import { overlap, windowFinder } from "./clipping.js";

let covers: HTMLElement[] = [];

/** Replaces the masks. Each is a popover, so that it also covers a modal dialog, and is styled in a way that no CSP forbids. */
export function drawMasks(boxes: Box[]): void {
  for (const cover of covers) cover.remove();
  covers = boxes.map(({ x, y, width, height }) => {
    const cover = document.createElement("statecraft-mask");
    const [left, top] = [Math.floor(x + scrollX), Math.floor(y + scrollY)];
    const size = `width: ${Math.ceil(x + scrollX + width) - left}px; height: ${Math.ceil(y + scrollY + height) - top}px`;
    cover.style.cssText = `all: initial; position: absolute; left: ${left}px; top: ${top}px; ${size}; background: #f0f`;
    cover.popover = "manual";
    document.documentElement.append(cover);
    cover.showPopover();
    return cover;
  });
}

/** What is hidden, or cut off by a box around it, gets no mask. */
export function visibleBoxesOf(elements: Element[]): Box[] {
  const windowOf = windowFinder(new DOMRect(-1e7, -1e7, 2e7, 2e7));
  return elements
    .filter((element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true }))
    .map((element) => overlap(element.getBoundingClientRect(), windowOf(element)))
    .filter(({ width, height }) => width > 0 && height > 0)
    .map(({ x, y, width, height }) => ({ x, y, width, height }));
}

/** The smallest element that holds a box of the viewport, as a mask would name it. */
export function selectorAt({ x, y, width, height }: Box): string | undefined {
  const holds = (element: Element): boolean => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left <= x + 2 && top <= y + 2 && right >= x + width - 2 && bottom >= y + height - 2;
  };
  const element = [...document.querySelectorAll("body *")].findLast(
    (candidate) => holds(candidate) && candidate.checkVisibility(),
  );
  return element && selectorOf(element);
}
