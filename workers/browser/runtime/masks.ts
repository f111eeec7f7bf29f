import type { Box } from "../../common/page-messages.js";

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
