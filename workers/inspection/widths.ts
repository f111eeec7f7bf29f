// Pure: at which widths to look, and between which a defect shows.
export const SWEEP = { from: 320, to: 1920 };

const MAX_BREAKPOINTS = 7;
/** The widest gap that is left between two looks. A wide page has more room, and changes less from pixel to pixel. */
const gapAt = (width: number): number => Math.round(width / 6);

export function chooseWidths(breakpoints: number[], viewports: number[]): number[] {
  const sides = breakpoints
    .filter((width) => width > SWEEP.from && width <= SWEEP.to)
    .slice(0, MAX_BREAKPOINTS)
    .flatMap((width) => [width - 1, width]);
  const fixed = [...new Set([SWEEP.from, SWEEP.to, ...sides, ...viewports])].toSorted((a, b) => a - b);
  return fixed.flatMap((width, index) => {
    const next = Math.min(fixed[index + 1] ?? width, SWEEP.to);
    const parts = width < SWEEP.from ? 1 : Math.max(1, Math.ceil((next - width) / gapAt((width + next) / 2)));
    return Array.from({ length: parts }, (_, part) => Math.round(width + ((next - width) * part) / parts));
  });
}

export interface Stretch {
  widths: number[];
  /** The nearest looks at which it does not show. */
  below: number | undefined;
  above: number | undefined;
}

/** Each run of looks at which a defect shows. `looked` ascends. */
export function findStretches(looked: number[], showsAt: (width: number) => boolean): Stretch[] {
  const shows = looked.map(showsAt);
  return looked.flatMap((_, first) => {
    if (!shows[first] || shows[first - 1]) return [];
    const end = [...shows, false].indexOf(false, first);
    return { widths: looked.slice(first, end), below: looked[first - 1], above: looked[end] };
  });
}

/** The last width, going from `shows` towards `clear`, at which it still shows. */
export async function findEdge(
  shows: number,
  clear: number | undefined,
  showsAt: (width: number) => Promise<boolean>,
): Promise<number> {
  for (let limit = clear; limit !== undefined && Math.abs(limit - shows) > 1;) {
    const middle = Math.round((shows + limit) / 2);
    if (await showsAt(middle)) shows = middle;
    else limit = middle;
  }
  return shows;
}
