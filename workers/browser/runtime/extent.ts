// Scrolls through a page as its user would, for a full-page picture.
import type { Box } from "../../common/page-messages.js";
import { documentScroller, mainPanel, scrollingPanels } from "../main-panel.js";
import { allRoots } from "../roots.js";
import { selectorOf } from "../survey/describe.js";
import { overlap } from "./clipping.js";
import { nextFrame } from "./native.js";

export interface Extent {
  /** The size of the viewport, and the part of it that scrolls. In CSS pixels. */
  view: { width: number; height: number };
  scrolling: Box;
  scrolled: number;
  maxScroll: number;
}

let pins: Animation[] = [];

export function measurePage(): Extent {
  const panel = mainPanel();
  const { width, height, pageTop } = window.visualViewport ?? {
    width: innerWidth,
    height: innerHeight,
    pageTop: scrollY,
  };
  const view = new DOMRect(0, 0, width, height);
  const { left, top } = panel?.getBoundingClientRect() ?? view;
  const inner =
    panel && new DOMRect(left + panel.clientLeft, top + panel.clientTop, panel.clientWidth, panel.clientHeight);
  return {
    view: { width, height },
    scrolling: (inner ? overlap(inner, view) : view).toJSON() as Box,
    scrolled: panel?.scrollTop ?? pageTop,
    maxScroll: Math.max(0, panel ? panel.scrollHeight - panel.clientHeight : documentScroller().scrollHeight - height),
  };
}

/** The second frame is for what the scrolling sets off. */
export async function scrollMainTo(top: number): Promise<void> {
  (mainPanel() ?? window).scrollTo({ top, left: 0, behavior: "instant" });
  await nextFrame();
  await nextFrame();
}

/** The selectors of other panels, which keep a part of their content out of the picture. */
export function findOtherPanels(): string[] {
  const main = mainPanel();
  return scrollingPanels(1 / 10)
    .filter((panel) => panel !== main)
    .slice(0, 3)
    .map((panel) => selectorOf(panel));
}

/**
 * Makes each floating bar appear once: a sticky one in its place, and a fixed one at the end of the page that it is
 * nearer to. An animation does that with no change to the DOM. Without `tile`, all is as it was.
 */
export function pinBars(tile?: { isFirst: boolean; isLast: boolean }): void {
  for (const pin of pins) pin.cancel();
  const panel = mainPanel();
  const elements = tile ? allRoots().flatMap((root) => [...root.querySelectorAll("*")]) : [];
  pins = elements.flatMap((element) => {
    const { position, zIndex } = getComputedStyle(element);
    const pin = (style: Keyframe): Animation => element.animate([style, style], { duration: 0, fill: "forwards" });
    if (position === "sticky") return pin({ position: "relative", top: "auto", bottom: "auto" });
    // A backdrop stays behind every part of the page.
    if (position !== "fixed" || Number(zIndex) < 0 || (panel && element.contains(panel))) return [];
    const isAtBottom = element.getBoundingClientRect().top > innerHeight / 2;
    return (isAtBottom ? tile?.isLast : tile?.isFirst) ? [] : pin({ opacity: 0 });
  });
}
