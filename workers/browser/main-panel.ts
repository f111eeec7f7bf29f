export function documentScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

/** The panels that hide some of their content, the largest first. `share` is the least part of the viewport to cover. */
export function scrollingPanels(share: number): Element[] {
  const areaOf = ({ clientWidth, clientHeight }: Element): number => clientWidth * Math.min(clientHeight, innerHeight);
  const scrolls = (element: Element): boolean =>
    element !== documentScroller() &&
    element.scrollHeight > element.clientHeight + 1 &&
    areaOf(element) > innerWidth * innerHeight * share &&
    // The body's overflow belongs to the viewport, unless the root has one of its own.
    (element !== document.body || getComputedStyle(document.documentElement).overflowY !== "visible") &&
    /auto|scroll/.test(getComputedStyle(element).overflowY) &&
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  return [...document.querySelectorAll("body, body *")].filter(scrolls).toSorted((a, b) => areaOf(b) - areaOf(a));
}

/** The panel that scrolls in place of the document, as an app shell's does. */
export function mainPanel(): Element | undefined {
  return documentScroller().scrollHeight <= innerHeight * 1.1 ? scrollingPanels(1 / 3)[0] : undefined;
}
