export function parentOf(element: Element): Element | undefined {
  return element.parentElement ?? (element.getRootNode() as Partial<ShadowRoot>).host;
}

export function overlap(a: DOMRect, b: DOMRect): DOMRect {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [right, bottom] = [Math.min(a.right, b.right), Math.min(a.bottom, b.bottom)];
  return new DOMRect(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
}

/** Gives the part of `bounds` through which an element can show. */
export function windowFinder(bounds: DOMRect): (element: Element) => DOMRect {
  const known = new Map<Element, DOMRect>();
  return function windowOf(element): DOMRect {
    const { position } = getComputedStyle(element);
    // What is positioned escapes the boxes that do not hold it.
    const holder =
      position === "fixed"
        ? undefined
        : position === "absolute" && element instanceof HTMLElement
          ? element.offsetParent
          : parentOf(element);
    if (!holder || holder === document.body || holder === document.documentElement) return bounds;
    if (!known.has(holder)) known.set(holder, clipTo(holder, windowOf(holder)));
    return known.get(holder) as DOMRect;
  };
}

/** The part of `outer` through which an element's content shows. */
export function clipTo(element: Element, outer: DOMRect): DOMRect {
  const { overflow, display } = getComputedStyle(element);
  const clips = overflow !== "visible" && display !== "inline" && display !== "contents" && element !== document.body;
  return clips ? overlap(outer, element.getBoundingClientRect()) : outer;
}
