export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const EVERYWHERE: Rect = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

export const widthOf = (rect: Rect): number => rect.right - rect.left;
export const heightOf = (rect: Rect): number => rect.bottom - rect.top;
export const areaOf = (rect: Rect): number => Math.max(0, widthOf(rect)) * Math.max(0, heightOf(rect));

/** More than the one pixel that screen-reader text is squeezed into. */
export function isSubstantial(rect: Rect): boolean {
  return widthOf(rect) > 2 && heightOf(rect) > 2;
}

export function intersect(a: Rect, b: Rect): Rect {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function enclose(rects: Rect[]): Rect {
  return rects.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }));
}

/** How far `inner` sticks out of `outer`, sideways and up or down. */
export function excess(inner: Rect, outer: Rect): { x: number; y: number } {
  return {
    x: Math.max(inner.right - outer.right, outer.left - inner.left),
    y: Math.max(inner.bottom - outer.bottom, outer.top - inner.top),
  };
}

const BAND_HEIGHT = 32;

/** Finds what lies near a rectangle without comparing it with everything on the page. */
export class Bands<T> {
  readonly #bands = new Map<number, { rect: Rect; item: T }[]>();

  add(rect: Rect, item: T): void {
    for (let band = Math.floor(rect.top / BAND_HEIGHT); band * BAND_HEIGHT < rect.bottom; band++) {
      const entries = this.#bands.get(band) ?? [];
      // Hundreds of things on one line are a visualisation, and comparing them all would take quadratic time.
      if (entries.length < 300) entries.push({ rect, item });
      this.#bands.set(band, entries);
    }
  }

  touching(rect: Rect): Set<T> {
    const found = new Set<T>();
    for (let band = Math.floor(rect.top / BAND_HEIGHT); band * BAND_HEIGHT < rect.bottom; band++) {
      for (const entry of this.#bands.get(band) ?? [])
        if (isSubstantial(intersect(entry.rect, rect))) found.add(entry.item);
    }
    return found;
  }
}
