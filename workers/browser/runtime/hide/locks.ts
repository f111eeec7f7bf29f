// A banner may lock the page until it is answered. Once it is hidden, nobody can answer it.
import { scrollingPanels } from "../../main-panel.js";
import { everyElement, lineageOf } from "../reach.js";
import { shadowOf } from "../shadows.js";

/** Of the screen. A chat bubble is smaller, and a page that cannot scroll beside one has a defect of its own. */
const BANNER_SHARE = 0.025;
export const DIALOG = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]";
const OUT_OF_USE = "[inert], [aria-hidden=true]";

function areaInView(element: Element): number {
  if (!element.checkVisibility({ visibilityProperty: true })) return 0;
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const width = Math.min(right, innerWidth) - Math.max(left, 0);
  return Math.max(0, width) * Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0));
}

/** Whether it, or something in it, floats over a fair part of the screen. */
export function isLarge(element: Element): boolean {
  const floats = /fixed|absolute|sticky/.test(getComputedStyle(element).position);
  if (floats && areaInView(element) >= innerWidth * innerHeight * BANNER_SHARE) return true;
  return [...(shadowOf(element)?.children ?? []), ...element.children].some(isLarge);
}

/** The styles to set on <html> and <body>. An app shell locks them too, and has a panel that scrolls instead. */
function releasesOf(root: HTMLElement): [name: string, value: string][] {
  const { overflowY, position, pointerEvents } = getComputedStyle(root);
  const isClipped = /hidden|clip/.test(overflowY);
  const isPinned = position === "fixed";
  const cannotScroll =
    (isClipped || isPinned) && root.scrollHeight > innerHeight + 1 && scrollingPanels(1 / 3).length === 0;
  return Object.entries({
    ...(cannotScroll && isClipped && { overflow: "visible" }),
    ...(cannotScroll && isPinned && { position: "static" }),
    ...(pointerEvents === "none" && { "pointer-events": "auto" }),
  });
}

/** What stands beside the hidden elements, if all of that has been put out of use. */
function findDisabled(hidden: Element[]): Element[] {
  return hidden.flatMap(lineageOf).flatMap((part) => {
    const others = [...(part.parentNode?.children ?? [])].filter(
      (other) => other !== part && areaInView(other) > 0 && (other as HTMLElement).innerText,
    );
    return others.every((other) => other.matches(OUT_OF_USE)) ? others : [];
  });
}

function pageRoots(): HTMLElement[] {
  return document.body ? [document.documentElement, document.body] : [];
}

/** False while a dialog of the app's own is open, since the lock may be that one's. */
export function isLocked(hidden: Element[]): boolean {
  return (
    (pageRoots().some((root) => releasesOf(root).length > 0) || findDisabled(hidden).length > 0) &&
    !everyElement(DIALOG).some((dialog) => areaInView(dialog) > 0)
  );
}

export function unlock(hidden: Element[]): void {
  for (const root of pageRoots().toReversed())
    for (const [name, value] of releasesOf(root)) root.style.setProperty(name, value, "important");
  for (const element of findDisabled(hidden))
    for (const attribute of ["inert", "aria-hidden"]) element.removeAttribute(attribute);
}
