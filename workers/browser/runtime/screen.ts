// The page's text, run by run, with where each lies.
import { wordingOf, type Screen, type ScreenText } from "../../../src/shared/screen.js";
import { isBusyText } from "../../../src/shared/busy-text.js";
import { FRAME } from "../../common/landmarks.js";
import { LONG_TEXT_MARK } from "../../common/long-text.js";
import { RUNTIME_KEY } from "../../common/page-messages.js";
import { unstretched } from "../../common/stretch.js";
import { allRoots } from "../roots.js";
import { clipTo, overlap, parentOf, windowFinder } from "./clipping.js";
import { busyMarks, isInView } from "./looks.js";
import { listShapes } from "./shapes.js";

const MAX_TEXTS = 4000;
const MAX_SCROLLS = 6;
const MAX_LENGTH = 400;

interface Found extends ScreenText {
  element: Element;
  isLong: boolean;
}

function spotOf(element: Element): string {
  const names: string[] = [];
  for (let next: Element | undefined = element; next; next = parentOf(next)) names.push(next.localName);
  return `${names.length} ${names.slice(0, 4).join()}`;
}

/** A sign-in form. One with many fields is an account's settings. */
function asksForPassword(fields: HTMLInputElement[]): boolean {
  return fields.filter((field) => field.type === "password").length === 1 && fields.length <= 4;
}

function isShown(element: Element): boolean {
  const boxed = getComputedStyle(element).display === "contents" ? parentOf(element) : element;
  if (boxed !== element) return boxed !== undefined && isShown(boxed);
  return element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
}

function findTexts(): { found: Found[]; fields: HTMLInputElement[] } {
  const roots = allRoots();
  const windowOf = windowFinder(new DOMRect(0, 0, innerWidth, innerHeight));
  const range = document.createRange();
  const found: Found[] = [];
  function add(element: Element | undefined, value: string, rect: DOMRect): void {
    if (!element || rect.width === 0 || rect.right < 0 || !isShown(element)) return;
    const box = element.getBoundingClientRect();
    // Text for screen readers alone sits in a box of one pixel.
    if (box.width === 1 && box.height === 1) return;
    const { width, height } = overlap(rect, clipTo(element, windowOf(element)));
    const text = unstretched(value).replace(/\s+/g, " ").trim().slice(0, MAX_LENGTH);
    const isInView = width > 1 && height > Math.min(6, rect.height / 2);
    found.push({
      element,
      text,
      isInView,
      spot: spotOf(element),
      isInFrame: element.closest(FRAME) !== null,
      isLong: LONG_TEXT_MARK.test(value),
    });
  }
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node: Node | null; (node = walker.nextNode()) && found.length < MAX_TEXTS;) {
      if (!node.nodeValue?.trim()) continue;
      range.selectNodeContents(node);
      // Of a lengthened text, only the added part counts, which an ellipsis may hide.
      range.setStart(node, Math.max(0, node.nodeValue.search(LONG_TEXT_MARK)));
      add(node.parentElement ?? (root as Partial<ShadowRoot>).host, node.nodeValue, range.getBoundingClientRect());
    }
  }
  const fields = roots
    .flatMap((root) => [...root.querySelectorAll<HTMLInputElement>("input, textarea")])
    .filter(isShown);
  for (const field of fields.slice(0, MAX_TEXTS))
    if (field.value && !/^(password|checkbox|radio)$/.test(field.type))
      add(field, field.value, field.getBoundingClientRect());
  return { found, fields };
}

type Reading = Screen & { longTexts: ScreenText[] };

/** Those of this origin. A text counts as in view only if its frame is. */
function readFrames(): Reading[] {
  return [...document.querySelectorAll("iframe")].flatMap((frame) => {
    const view = frame.contentDocument && isShown(frame) ? frame.contentWindow : null;
    const runtime = view && (Reflect.get(view, Symbol.for(RUNTIME_KEY)) as { readScreen(): Reading } | undefined);
    const reading = runtime?.readScreen();
    if (!reading || isInView(frame)) return reading ?? [];
    const hide = (text: ScreenText): ScreenText => ({ ...text, isInView: false });
    return { ...reading, texts: reading.texts.map(hide), longTexts: reading.longTexts.map(hide) };
  });
}

export function readScreen(): Reading {
  const { found, fields } = findTexts();
  const frames = readFrames();
  const plain = ({ element: _element, isLong: _isLong, ...text }: Found): ScreenText => text;
  return {
    texts: [...found.map(plain), ...frames.flatMap(({ texts }) => texts)],
    longTexts: [...found.filter(({ isLong }) => isLong).map(plain), ...frames.flatMap(({ longTexts }) => longTexts)],
    isBusy:
      busyMarks().length > 0 ||
      found.some(({ text, isInView }) => isInView && isBusyText(text)) ||
      frames.some(({ isBusy }) => isBusy),
    asksForPassword: asksForPassword(fields),
    shapes: listShapes(),
  };
}

/** Gives a function that scrolls back. */
function scrollTo(element: Element): () => false {
  const positions: [Element, number, number][] = [];
  for (let next = parentOf(element); next; next = parentOf(next))
    positions.push([next, next.scrollLeft, next.scrollTop]);
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  return () => {
    for (const [parent, left, top] of positions) parent.scrollTo({ left, top, behavior: "instant" });
    return false;
  };
}

/** Scrolls to what a state added, if none of that is in view. Without `realWordings`, that is lengthened text. */
export function revealAdded(realWordings: string[] | undefined): boolean {
  const known = new Set(realWordings);
  const findAdded = (): Found[] =>
    findTexts().found.filter(
      ({ text, isLong, isInFrame }) => !isInFrame && (realWordings ? !known.has(wordingOf(text)) : isLong),
    );
  const added = findAdded();
  if (added.some(({ isInView }) => isInView)) return false;
  // No scrolling brings up a closed drawer, or the end of a text that is cut off.
  const firstOfEachSpot = added.filter(({ spot }, index) => added.findIndex((other) => other.spot === spot) === index);
  return firstOfEachSpot.slice(0, MAX_SCROLLS).some(({ element }) => {
    const undo = scrollTo(element);
    return findAdded().some(({ isInView }) => isInView) || undo();
  });
}

/** Scrolls to the first of these texts that the page has. */
export function revealText(texts: string[]): boolean {
  const { found } = findTexts();
  const target = texts
    .map((wanted) => found.findLast(({ text, isInFrame }) => text === wanted && !isInFrame))
    .find(Boolean);
  if (target) scrollTo(target.element);
  return target !== undefined;
}
