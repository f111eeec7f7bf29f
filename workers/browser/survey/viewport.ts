import type { Rect } from "./geometry.js";

export function isViewportCut(): boolean {
  const root = getComputedStyle(document.documentElement);
  const body: HTMLElement | null = document.body;
  return /hidden|clip/.test((root.overflow === "visible" && body ? getComputedStyle(body) : root).overflowX);
}

export function viewportRect(): Rect {
  const { clientWidth } = document.scrollingElement ?? document.documentElement;
  return { left: -scrollX, right: clientWidth - scrollX, top: -Infinity, bottom: Infinity };
}
