// The ways in which a script learns of the window and of the layout, or acts by them.
import { BOTH_AXES } from "../../../../src/protocol/sharing.js";
import { dependOn, noteRead, onUse, watchReads } from "./reads.js";

const OF_WINDOW = /^(inner|outer|scroll[XY]|page[XY]|screen[A-Z]|orientation$)/;
const OF_ELEMENT =
  /^(client|offset|scroll)(Top|Left|Width|Height|Parent)$|Rects?$|Quads$|FromNode$|^checkVisibility$|^getAnimations$/;
const AT_POINT = /FromPoint$|Quads$|FromNode$|^getAnimations$/;

/** By the name of the interface. A browser may lack one. */
const READS: Record<string, RegExp> = {
  Screen: /^(avail|width|height)/,
  ScreenOrientation: /^(angle|type)$/,
  VisualViewport: /^(offset|page|width|height|scale)/,
  CSSMediaRule: /^matches$/,
  Element: OF_ELEMENT,
  HTMLElement: new RegExp(`${OF_ELEMENT.source}|^(inner|outer)Text$`),
  HTMLImageElement: /^(x|y|width|height|natural\w+|currentSrc)$/,
  HTMLInputElement: /^(width|height)$/,
  Range: /Rects?$/,
  Text: /Quads$|FromNode$/,
  Document: AT_POINT,
  ShadowRoot: AT_POINT,
  SVGLength: /^value$/,
  SVGGraphicsElement: /^get/,
  SVGGeometryElement: /^(get|is)/,
  SVGTextContentElement: /^get/,
};

export function prototypeOf(name: string): object | undefined {
  return (Reflect.get(window, name) as { prototype: object } | undefined)?.prototype;
}

function namesIn(holder: object | undefined, pattern: RegExp): string[] {
  return Object.getOwnPropertyNames(holder ?? {}).filter((name) => pattern.test(name));
}

/** An element takes the focus only if it shows, and the page scrolls to it unless all of it does. */
export function noteFocus(element: Element): void {
  noteRead(element, "focus()", "", () => {
    const { top, left, bottom, right } = element.getBoundingClientRect();
    const isInView = top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
    return [element.checkVisibility({ visibilityProperty: true }), isInView];
  });
}

/** How far a scroll gets depends on the room that there is. One to the start gets there in any window. */
function watchScrolling(): void {
  const noteScroll = (): void => dependOn(["size"], "The page scrolls itself.");
  const movesAway = (_: unknown, args: unknown[]): boolean =>
    args
      .flatMap((arg) => (typeof arg === "object" ? Object.values<unknown>({ ...arg }) : arg))
      .some((value) => Boolean(Number(value)));
  for (const holder of [window, Element.prototype])
    for (const name of ["scroll", "scrollTo", "scrollBy"]) onUse(holder, name, noteScroll, { matters: movesAway });
  for (const name of ["scrollTop", "scrollLeft"])
    onUse(Element.prototype, name, noteScroll, { part: "set", matters: movesAway });
  for (const name of namesIn(Element.prototype, /^scrollIntoView/)) onUse(Element.prototype, name, noteScroll);
  for (const { prototype } of [HTMLElement, SVGElement]) onUse(prototype, "focus", noteFocus);
}

function watchMediaQueries(): void {
  const askFor = matchMedia.bind(window);
  onUse(MediaQueryList.prototype, "matches", ({ media }: MediaQueryList, _: unknown, matches: boolean) =>
    noteRead(window, `matchMedia(${JSON.stringify(media)})`, "", () => askFor(media).matches, matches),
  );
  onUse(Object.getPrototypeOf(Reflect.get(window, "styleMedia") ?? {}) as object, "matchMedium", () =>
    dependOn(BOTH_AXES, "A script reads styleMedia."),
  );
}

export function watchLayout(): void {
  watchReads(window, namesIn(window, OF_WINDOW));
  for (const [name, pattern] of Object.entries(READS))
    watchReads(prototypeOf(name), namesIn(prototypeOf(name), pattern));
  watchMediaQueries();
  watchScrolling();
}
