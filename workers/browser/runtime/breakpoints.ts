// The widths at which the page's own styles and scripts change its layout.
import { allRoots } from "../roots.js";

const asked = new Set<string>();

export function watchMediaQueries(): void {
  window.matchMedia = new Proxy(window.matchMedia, {
    apply(matchMedia, _, [query]: [string]): MediaQueryList {
      if (asked.size < 200) asked.add(String(query));
      return matchMedia.call(window, query);
    },
  });
}

function queriesIn(holder: CSSStyleSheet | CSSRule): string[] {
  try {
    const { media, cssRules = [], styleSheet } = holder as Partial<CSSMediaRule & CSSImportRule>;
    return [media?.mediaText ?? "", ...[...cssRules, ...(styleSheet ? [styleSheet] : [])].flatMap(queriesIn)].filter(
      Boolean,
    );
  } catch {
    // The rules of another origin's sheet cannot be read.
    return [];
  }
}

/** Each as the first whole width on its upper side, the most used first. */
export function listBreakpoints(): number[] {
  const sheets = allRoots().flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]);
  const uses = new Map<number, number>();
  const LIMIT = /(?:(min|max)-width:\s*|width\s*([<>]=?)\s*)([\d.]+)(px|r?em)|([\d.]+)(px|r?em)\s*(<=?)\s*width/g;
  for (const [, bound, operator, after, afterUnit, before, beforeUnit, leading] of [
    ...asked,
    ...sheets.flatMap(queriesIn),
  ]
    .join(" ")
    .matchAll(LIMIT)) {
    const px = Number(after ?? before) * ((afterUnit ?? beforeUnit) === "px" ? 1 : 16);
    const isUpperInclusive = bound === "min" || operator === ">=" || operator === "<" || leading === "<=";
    const width = isUpperInclusive ? Math.ceil(px) : Math.floor(px) + 1;
    uses.set(width, (uses.get(width) ?? 0) + 1);
  }
  return [...uses].toSorted(([, a], [, b]) => b - a).map(([width]) => width);
}
