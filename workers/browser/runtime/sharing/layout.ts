// The ways in which a script learns of the window and of the layout, or acts by them.
import { BOTH_AXES } from "../../../../src/protocol/sharing.js";
import { namesIn, onUse, prototypeOf } from "./calls.js";
import { dependOn, noteMeasure, noteMediaQuery, noteRead } from "./evidence.js";

/** No script can change these, so they are read again. By the name of the interface. */
const OF_WINDOW: Record<string, RegExp> = {
  Window: /^(inner|outer|screen[A-Z]|orientation$)/,
  Screen: /^(avail|width|height)/,
  ScreenOrientation: /^(angle|type)$/,
  VisualViewport: /^(width|height|scale)$/,
  CSSMediaRule: /^matches$/,
};

const BOXES = /Rects?$|Quads$|From(Node|Point)$|^getAnimations$/;
const OF_LAYOUT: Record<string, RegExp> = {
  Element: new RegExp(`${BOXES.source}|^client|^scroll(Width|Height)$|^checkVisibility$`),
  HTMLElement: /^offset|^scrollParent$|^(inner|outer)Text$/,
  HTMLImageElement: /^(x|y|width|height)$/,
  HTMLInputElement: /^(width|height)$/,
  Range: BOXES,
  Text: BOXES,
  Document: BOXES,
  ShadowRoot: BOXES,
  SVGLength: /^value$/,
  SVGGraphicsElement: /^get/,
  SVGGeometryElement: /^(get|is)/,
  SVGTextContentElement: /^get/,
  ResizeObserverEntry: /Rect|Size/,
  IntersectionObserverEntry: /Rect$|Bounds$/,
};

/** These are 0 in any window, until something is scrolled. */
const OF_SCROLLING: Record<string, RegExp> = {
  Window: /^(scroll[XY]|page[XY]Offset)$/,
  VisualViewport: /^(offset|page)/,
  Element: /^scroll(Top|Left)$/,
};

/** Where the focus lands, and how far the page scrolls for it, depends on what shows and where. */
const BY_LAYOUT: Record<string, RegExp> = {
  Element: /^scrollIntoView/,
  HTMLElement: /^(focus|showPopover|togglePopover)$/,
  SVGElement: /^focus$/,
  HTMLInputElement: /^(select|reportValidity)$/,
  HTMLTextAreaElement: /^(select|reportValidity)$/,
  HTMLFormElement: /^(reportValidity|requestSubmit)$/,
  HTMLDialogElement: /^show/,
};

function forEachIn(table: Record<string, RegExp>, visit: (holder: object, name: string, label: string) => void): void {
  for (const [owner, pattern] of Object.entries(table)) {
    const holder = (owner === "Window" ? window : prototypeOf(owner)) ?? {};
    for (const name of namesIn(holder, pattern))
      visit(holder, name, /^(Window|(HTML)?Element)$/.test(owner) ? name : `${owner}.${name}`);
  }
}

/** How far a scroll gets depends on the room that there is. One to the start gets there in any window. */
function watchScrolling(): void {
  const noteScroll = (): void => noteMeasure("The page scrolls itself.");
  const movesAway = (_: unknown, args: unknown[]): boolean =>
    args
      .flatMap((arg) => (typeof arg === "object" ? Object.values<unknown>({ ...arg }) : arg))
      .some((value) => Boolean(Number(value)));
  for (const holder of [window, Element.prototype])
    for (const name of ["scroll", "scrollTo", "scrollBy"]) onUse(holder, name, noteScroll, { matters: movesAway });
  for (const name of ["scrollTop", "scrollLeft"])
    onUse(Element.prototype, name, noteScroll, { part: "set", matters: movesAway });
  forEachIn(OF_SCROLLING, (holder, name, label) =>
    onUse(holder, name, () => noteMeasure(`A script reads ${label}.`), { matters: (_, __, value) => value !== 0 }),
  );
}

export function watchLayout(): void {
  forEachIn(OF_WINDOW, (holder, name, label) =>
    onUse(holder, name, (self: object | undefined, _: unknown, value: unknown) => {
      const again = (): unknown => Reflect.get(self ?? window, name);
      noteRead(self ?? window, name, `A script reads ${label}.`, again, value);
    }),
  );
  onUse(MediaQueryList.prototype, "matches", ({ media }: MediaQueryList) =>
    noteMediaQuery(media, `A script reads matchMedia(${JSON.stringify(media)}).`),
  );
  onUse(Object.getPrototypeOf(Reflect.get(window, "styleMedia") ?? {}) as object, "matchMedium", () =>
    dependOn(BOTH_AXES, "A script reads styleMedia."),
  );
  forEachIn(OF_LAYOUT, (holder, name, label) => onUse(holder, name, () => noteMeasure(`A script reads ${label}.`)));
  forEachIn(BY_LAYOUT, (holder, name, label) => onUse(holder, name, () => noteMeasure(`A script calls ${label}().`)));
  watchScrolling();
}
