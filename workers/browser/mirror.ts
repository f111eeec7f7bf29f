// Lays the page out in both directions, and finds the boxes whose place in one is not the mirror image of the other.
// A style that names a side is harmless until it moves something, so the layout decides, and the style only explains.
import { UNTURNED_ATTRIBUTE, type Unturned } from "../common/unturned.js";

/** A smaller shift is an uneven margin that nobody would notice. */
const NOTICED_PX = 24;
/** Neighbours that were this far apart, and now touch. */
const GAP_PX = 4;
const WRITTEN_OFFSET_PX = 32;
/** These are the same in every language. */
const NEVER_TURNS = "svg *, pre, pre *, code, code *, math, math *, video, canvas, [role=tooltip]";
const PROPERTIES = [
  "float",
  "text-align",
  "left",
  "right",
  "margin-left",
  "margin-right",
  "padding-left",
  "padding-right",
];

interface Layout {
  rect: DOMRect;
  /** Of its own text. */
  text: DOMRect | undefined;
  styles: Record<string, string>;
  isInline: boolean;
  isPlaced: boolean;
  /** It places its text as an item, whatever `text-align` says. */
  isFlex: boolean;
  isTurned: boolean;
}
type Layouts = Map<Element, Layout>;
type Pair = [ltr: Layout, rtl: Layout];

function textRectOf({ childNodes }: Element): DOMRect | undefined {
  const texts = [...childNodes].filter((node) => node instanceof Text && node.data.trim());
  const range = new Range();
  if (!texts[0]) return undefined;
  range.setStartBefore(texts[0]);
  range.setEndAfter(texts.at(-1) ?? texts[0]);
  return range.getBoundingClientRect();
}

function measure(elements: Element[]): Layouts {
  return new Map(
    elements.map((element) => {
      const style = getComputedStyle(element);
      const layout = {
        rect: element.getBoundingClientRect(),
        text: textRectOf(element),
        styles: Object.fromEntries(PROPERTIES.map((name) => [name, style.getPropertyValue(name)])),
        isInline: style.display.startsWith("inline"),
        isPlaced: style.position === "absolute" || style.position === "fixed",
        isFlex: /flex|grid/.test(style.display),
        isTurned: style.direction === "rtl",
      };
      return [element, layout];
    }),
  );
}

/** How far to the right of its mirror image a box lies. */
function shiftOf(ltr: DOMRect, rtl: DOMRect, [outerLtr, outerRtl]: Pair): number {
  const middleOf = ({ left, right }: DOMRect): number => (left + right) / 2;
  return middleOf(rtl) - middleOf(outerRtl.rect) + middleOf(ltr) - middleOf(outerLtr.rect);
}

/** The larger of a margin's or a padding's two sides, if it is on the same side in both directions. */
function fixedSide([ltr, rtl]: Pair, name: string, least: number): Unturned["side"] | undefined {
  const leanOf = ({ styles }: Layout): number =>
    Number.parseFloat(styles[`${name}-left`] ?? "") - Number.parseFloat(styles[`${name}-right`] ?? "");
  const lean = Math.sign(leanOf(ltr)) === Math.sign(leanOf(rtl)) ? leanOf(ltr) : 0;
  return Math.abs(lean) >= least ? (lean > 0 ? "left" : "right") : undefined;
}

function findAligned(element: Element, [ltr, rtl]: Pair): Unturned | undefined {
  const side = rtl.styles["text-align"]?.replace(/^-\w+-/, "");
  if (!ltr.text || !rtl.text || rtl.isInline || rtl.isFlex || (side !== "left" && side !== "right")) return undefined;
  // Figures line up on the right in any language, and their column's title with them.
  if (side === "right" && (element.closest("td, th") ?? !/\p{L}{3}/u.test(element.textContent))) return undefined;
  const by = Math.abs(shiftOf(ltr.text, rtl.text, [ltr, rtl]));
  return by >= NOTICED_PX ? { effect: "aligned", property: `text-align: ${side}`, side, by } : undefined;
}

/** As a menu or the part of a chart is, which the script would place anew. A person writes small offsets. */
function isPlacedByScript(element: Element): boolean {
  const { left = "", right = "", transform = "", translate = "" } = (element as Partial<HTMLElement>).style ?? {};
  return (
    /\dpx/.test(transform + translate) || [left, right].some((offset) => Number.parseFloat(offset) > WRITTEN_OFFSET_PX)
  );
}

function findPlaced(element: Element, own: Pair, outer: Pair): Unturned | undefined {
  const [ltr, rtl] = own;
  const shift = shiftOf(ltr.rect, rtl.rect, outer);
  const by = Math.abs(shift);
  const side = shift < 0 ? "left" : "right";
  // Left-to-right words keep their order within a line, and so do the boxes between them.
  if (by < NOTICED_PX || rtl.isInline || (rtl.isPlaced && isPlacedByScript(element))) return undefined;
  const stays = (name: string): boolean => ltr.styles[name] === rtl.styles[name];
  if (rtl.isPlaced) return stays(side) ? { effect: "placed", property: side, side, by } : undefined;
  if (rtl.styles.float === side && stays("float")) return { effect: "placed", property: `float: ${side}`, side, by };
  const other = side === "left" ? "right" : "left";
  const margin = `margin-${other}`;
  // An `auto` margin may have lost all its room.
  const wasAuto = Number.parseFloat(ltr.styles[margin] ?? "") >= NOTICED_PX && fixedSide([ltr, ltr], "margin", 1);
  return fixedSide(own, "margin", NOTICED_PX / 2) === other ||
    (wasAuto === other && !fixedSide([rtl, rtl], "margin", 1))
    ? { effect: "placed", property: margin, side, by }
    : undefined;
}

/** A padding that leaves room for something, such as a side bar or an icon, on what is now the wrong side. */
function findPadded(own: Pair): Unturned | undefined {
  const side = fixedSide(own, "padding", NOTICED_PX);
  const by = Number.parseFloat(own[1].styles[`padding-${side}`] ?? "");
  return side && { effect: "placed", property: `padding-${side}`, side: side === "left" ? "right" : "left", by };
}

/** A spacer, or a bare wrapper around a box that is drawn, has none that could be seen to touch. */
function hasEdge(element: Element): boolean {
  const { backgroundColor, backgroundImage, maskImage, borderLeftWidth } = getComputedStyle(element);
  const isPainted =
    backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== maskImage || borderLeftWidth !== "0px";
  const isGlyph = getComputedStyle(element, "::before").content !== "none";
  return (
    isPainted || isGlyph || /[\p{L}\p{N}]/u.test(element.textContent) || element.matches("svg, img, :has(> svg, > img)")
  );
}

function findTouching(
  element: Element,
  own: Pair,
  pairOf: (element: Element | null) => Pair | undefined,
): Unturned | undefined {
  const side = fixedSide(own, "margin", GAP_PX);
  if (!side || own[1].isPlaced || !hasEdge(element)) return undefined;
  const texts = pairOf(element.parentElement)?.map(({ text }) => text);
  const boxes = pairOf(side === "left" ? element.previousElementSibling : element.nextElementSibling);
  const isTouched = [texts, boxes?.map(({ rect }) => rect)].some(([before, now] = []) => {
    if (!before || !now) return false;
    const [{ rect: was }, { rect: is }] = own;
    const [gap, left] =
      side === "left" ? [was.left - before.right, now.left - is.right] : [before.left - was.right, is.left - now.right];
    return gap >= GAP_PX && Math.abs(left) < 1 && is.top < now.bottom && now.top < is.bottom;
  });
  return isTouched ? { effect: "touching", property: `margin-${side}`, side, by: GAP_PX } : undefined;
}

/** It ends with the page from right to left, and nothing is painted in between. */
export function markUnturned(setDirection: (direction: "ltr" | "rtl") => void): void {
  const elements = [document.body, ...document.body.querySelectorAll("*")].filter(
    (element) => element.checkVisibility({ visibilityProperty: true }) && !element.matches(NEVER_TURNS),
  );
  // A box in transition would still be where it was.
  const still = new CSSStyleSheet();
  still.replaceSync("*, ::before, ::after { transition: none !important }");
  document.adoptedStyleSheets.push(still);
  const [ltr, rtl] = (["ltr", "rtl"] as const).map((direction) => (setDirection(direction), measure(elements)));
  document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== still);

  function pairOf(element: Element | null): Pair | undefined {
    const [before, now] = element ? [ltr?.get(element), rtl?.get(element)] : [];
    return before && now?.isTurned && !before.isTurned && now.rect.width > 2 ? [before, now] : undefined;
  }
  /** The outermost that has this alignment, which all inside it inherit. */
  function setterOf(element: Element): Element {
    const [own, outer] = [element, element.parentElement].map((each) => each && rtl?.get(each)?.styles["text-align"]);
    return element.parentElement && own === outer ? setterOf(element.parentElement) : element;
  }
  for (const element of elements) {
    const own = pairOf(element);
    if (!own) continue;
    const outer = pairOf(
      (element as HTMLElement).offsetParent && own[1].isPlaced
        ? (element as HTMLElement).offsetParent
        : element.parentElement,
    );
    const misplaced =
      (outer && findPlaced(element, own, outer)) ?? findPadded(own) ?? findTouching(element, own, pairOf);
    const aligned = findAligned(element, own);
    const [holder, fault] = misplaced ? [element, misplaced] : [aligned && setterOf(element), aligned];
    if (fault && !holder?.hasAttribute(UNTURNED_ATTRIBUTE))
      holder?.setAttribute(UNTURNED_ATTRIBUTE, JSON.stringify(fault));
  }
}
