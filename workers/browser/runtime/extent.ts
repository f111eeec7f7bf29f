import { nextFrame } from "./native.js";

/** The largest panel that scrolls in place of the document, as an app shell's does. */
function mainPanel(): Element | undefined {
  let best: Element | undefined;
  let bestArea = (innerWidth * innerHeight) / 3;
  for (const element of document.querySelectorAll("body, body *")) {
    const area = element.clientWidth * element.clientHeight;
    if (area <= bestArea || element.scrollHeight <= element.clientHeight + 1) continue;
    if (/auto|scroll/.test(getComputedStyle(element).overflowY)) [best, bestArea] = [element, area];
  }
  return best;
}

function documentHeight(): number {
  return Math.max(innerHeight, (document.scrollingElement ?? document.documentElement).scrollHeight);
}

export function measurePage(): { height: number; hiddenInPanel: number } {
  const height = documentHeight();
  const panel = height <= innerHeight * 1.1 ? mainPanel() : undefined;
  return { height, hiddenInPanel: panel ? panel.scrollHeight - panel.clientHeight : 0 };
}

/** Passes every part of the page through the viewport, so that lazy content loads. Gives how far it came. */
export async function scrollThrough(from: number, limit: number): Promise<number> {
  const end = Math.min(limit, documentHeight());
  for (let top = from; top < end; top += innerHeight * 0.9) {
    window.scrollTo({ top, behavior: "instant" });
    await nextFrame();
    await nextFrame();
  }
  return end;
}

export function scrollToTop(): void {
  window.scrollTo({ top: 0, left: 0, behavior: "instant" });
}
