// A masked element paints itself in one colour, so what lies above it stays in the picture.
import { MASKED, MASKED_ATTRIBUTE } from "../../common/masked.js";
import type { Box } from "../../common/page-messages.js";
import { selectorOf } from "../survey/describe.js";

/** Short, so that it overflows nothing. */
const STAND_IN = "00";
const MAX_TEXT_NODES = 50;

/** The id outweighs the page's own `!important`. An adopted sheet is one that no CSP forbids. */
const OWN = `${MASKED}:not(#statecraft)`;
/** No background covers what these draw. The filter turns any colour black, then grey, red and magenta. */
const DRAWING = ":is(:empty, video, canvas, iframe, object, select, textarea, progress, meter, svg)";
const TO_MAGENTA = "brightness(0) invert(.5) sepia(1) saturate(99) saturate(99) hue-rotate(300deg) saturate(99)";
const RULES = `
  ${OWN} { background: #f0f !important; border-color: #f0f !important; border-radius: 0 !important; transition: none !important;
    color: transparent !important; -webkit-text-fill-color: transparent !important; text-shadow: none !important }
  ${OWN}${DRAWING} { filter: ${TO_MAGENTA} !important }
  ${OWN} *, ${OWN}::before, ${OWN}::after, :host(${MASKED}) * { opacity: 0 !important; transition: none !important }`;

let sheet: CSSStyleSheet | undefined;
const realTexts = new Map<Text, string>();

function blockOf(node: Node): Element | null {
  let element = node.parentElement;
  while (element && /^(inline|contents)$/.test(getComputedStyle(element).display)) element = element.parentElement;
  return element;
}

/** A text that grows would push its neighbours. A larger area, with several blocks of text, keeps its layout. */
function shortenText(element: Element): void {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  for (let node; nodes.length <= MAX_TEXT_NODES && (node = walker.nextNode() as Text | null);)
    if (!node.parentElement?.closest("script, style, textarea, select")) nodes.push(node);
  const worded = nodes.filter(({ data }) => data.trim());
  if (nodes.length > MAX_TEXT_NODES || new Set(worded.map(blockOf)).size !== 1) return;
  for (const node of nodes) {
    const standIn = node === worded[0] ? STAND_IN : "";
    if (node.data !== standIn) realTexts.set(node, node.data);
    node.data = standIn;
  }
}

/** Adds to the masks, and gives the elements' boxes. */
export function mask(elements: Element[]): Box[] {
  const own = (sheet ??= new CSSStyleSheet());
  elements.forEach(shortenText);
  for (const element of elements) {
    element.setAttribute(MASKED_ATTRIBUTE, "");
    for (const root of [element.getRootNode() as Document | ShadowRoot, element.shadowRoot])
      if (root && !root.adoptedStyleSheets.includes(own)) root.adoptedStyleSheets.push(own);
  }
  own.replaceSync(RULES);
  return elements.map((element) => element.getBoundingClientRect().toJSON() as Box);
}

export function unmask(): void {
  sheet?.replaceSync("");
  for (const [node, text] of realTexts) if (node.data === STAND_IN || node.data === "") node.data = text;
  realTexts.clear();
}

/** The smallest element that holds a box of the viewport, as a mask would name it. */
export function selectorAt({ x, y, width, height }: Box): string | undefined {
  const holds = (element: Element): boolean => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left <= x + 2 && top <= y + 2 && right >= x + width - 2 && bottom >= y + height - 2;
  };
  const element = [...document.querySelectorAll("body *")].findLast(
    (candidate) => holds(candidate) && candidate.checkVisibility(),
  );
  return element && selectorOf(element);
}
