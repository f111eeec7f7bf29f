// What is on the screen or can be scrolled to, element by element.
import { wordingOf } from "../../../src/shared/screen.js";

export const FIELD = "input:not([type=hidden], [type=submit], [type=button]), textarea, select, [contenteditable=true]";
/** Stands for the text of a button that has none. */
export const ICON_BUTTON = "[button]";
const MAX_ELEMENTS = 30_000;

/** Each element that shows, with its own text. */
export type Look = Map<Element, string>;

export function tidy(text: string | null | undefined): string {
  return (text ?? "").slice(0, 2000).replace(/\s+/g, " ").trim();
}

function ownText(element: Element): string {
  if (element.matches(FIELD)) return `[${element.getAttribute("placeholder") ?? "field"}]`;
  if (element.localName === "button" && !element.textContent.trim()) return ICON_BUTTON;
  if (element.matches("details:not([open])")) return "";
  const texts = [...element.childNodes].filter(({ nodeType }) => nodeType === Node.TEXT_NODE);
  return wordingOf(tidy(texts.map(({ nodeValue }) => nodeValue).join(" "))).slice(0, 200);
}

function childrenOf(element: Element): Element[] {
  if (element.localName === "svg" || element.localName === "select") return [];
  const assigned = element instanceof HTMLSlotElement ? element.assignedElements() : [];
  return assigned.length > 0 ? assigned : [...(element.shadowRoot ?? element).children];
}

/** `withTransparent` takes in what shows only under the pointer, as a row's buttons often do. */
export function takeLook(withTransparent = false): Look {
  const look: Look = new Map();
  const stack = [{ element: document.body as Element, isFolded: false, scrollsSideways: false }];
  for (let next; (next = stack.pop()) && look.size < MAX_ELEMENTS;) {
    const { element } = next;
    const { display, opacity, position, visibility, overflowX, overflowY } = getComputedStyle(element);
    if (display === "none" || (opacity === "0" && !withTransparent)) continue;
    const { left, right, width, height } = element.getBoundingClientRect();
    const isFolded = next.isFolded && position !== "fixed";
    const isBeside = (right <= 1 || left >= innerWidth - 1) && !next.scrollsSideways;
    const hasArea = width > 1 && height > 1;
    if (hasArea && !isFolded && !isBeside && visibility === "visible" && element.checkVisibility())
      look.set(element, ownText(element));
    const hasBox = display !== "contents" && display !== "inline" && element !== document.body;
    const folds = hasBox && ((width <= 1 && overflowX !== "visible") || (height <= 1 && overflowY !== "visible"));
    const scrolls = !isBeside && /auto|scroll/.test(overflowX) && element.scrollWidth > element.clientWidth + 1;
    const inner = {
      isFolded: isFolded || folds,
      scrollsSideways: (next.scrollsSideways && position !== "fixed") || scrolls,
    };
    for (const child of childrenOf(element).reverse()) stack.push({ element: child, ...inner });
  }
  return look;
}

/** The elements with a text that `look` has more often than `other`. A framework that redraws a part adds nothing. */
export function textsAdded(look: Look, other: Look): Element[] {
  const known = new Map<string, number>();
  for (const [element, text] of other) if (look.get(element) !== text) known.set(text, (known.get(text) ?? 0) + 1);
  return [...look].flatMap(([element, text]) => {
    if (!text || other.get(element) === text) return [];
    const count = known.get(text) ?? 0;
    known.set(text, count - 1);
    return count > 0 ? [] : element;
  });
}

/** Classes with a number or a state in them differ between two elements of one kind. */
export function shapeOf(element: Element | null): string {
  const classes = [...(element?.classList ?? [])].filter(
    (name) => !/\d{3}|active|selected|current|open|odd|even|focus|hover/.test(name),
  );
  return [element?.localName, element?.getAttribute("role"), ...classes.slice(0, 2)].join(".");
}
