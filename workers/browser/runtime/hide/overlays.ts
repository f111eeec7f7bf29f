// Finds what lies over the page and is no part of it, by how it is painted and what it holds. Names are not read.
import { documentScroller } from "../../main-panel.js";
import { takesClicks } from "../clickables/handlers.js";
import { lineageOf } from "../reach.js";
import { paintedRoots, shadowOf } from "../shadows.js";
import { DIALOG } from "./locks.js";
import { selectorToHide } from "./selector.js";

const APPS_OWN = "main, nav, [role=main], [role=navigation]";
const HEADER = "header, [role=banner]";
const FOOTER = "footer, [role=contentinfo]";
const BUTTON = "button, [role=button], input[type=button], input[type=submit], a:not([href]), a[href^='#']";
/** A banner links to a policy or two. A menu leads to more pages. */
const MENU_LINKS = 3;
/** The width of a sentence in ems, in any script. */
const SENTENCE_EMS = 10;
const LEAST_SIDE_PX = 20;
const MAX = { layers: 20, texts: 200 };

interface Words {
  lineage: Element[];
  lines: DOMRect[];
}

function isInView({ left, right, top, bottom }: DOMRect): boolean {
  return right > 0 && left < innerWidth && bottom > 0 && top < innerHeight;
}

function isShown(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
}

function partsOf(element: Element): Element[] {
  return [element, ...[...(shadowOf(element)?.children ?? []), ...element.children].flatMap(partsOf)];
}

function wordsIn(elements: Element[]): Words[] {
  const range = document.createRange();
  const found: Words[] = [];
  for (const element of elements)
    for (const node of element.childNodes) {
      if (found.length >= MAX.texts) return found;
      if (!(node instanceof Text) || !node.data.trim()) continue;
      range.selectNodeContents(node);
      const lines = [...range.getClientRects()].filter(isInView);
      if (lines.length > 0 && isShown(element)) found.push({ lineage: lineageOf(element), lines });
    }
  return found;
}

function covers(layer: Element, { lineage, lines }: Words): boolean {
  const root = layer.getRootNode() as Document | ShadowRoot;
  const isOnTop = ({ x, y, width, height }: DOMRect): boolean =>
    layer.contains(root.elementFromPoint(x + width / 2, y + height / 2));
  return !lineage.includes(layer) && lines.some(isOnTop);
}

/** An app leaves room at the page's end for a bar of its own. */
function leavesRoom(height: number, elements: Element[]): boolean {
  const isFixed = (part: Element): boolean => getComputedStyle(part).position === "fixed";
  const last = elements.findLast(
    (element) =>
      element.childElementCount === 0 &&
      element.textContent.trim() &&
      isShown(element) &&
      !lineageOf(element).some(isFixed),
  );
  return (last?.getBoundingClientRect().bottom ?? 0) + scrollY <= documentScroller().scrollHeight - height + 1;
}

function isMenu(layer: Element, parts: Element[]): boolean {
  const leadsToPage = (part: Element): boolean =>
    part instanceof HTMLAnchorElement &&
    part.origin === location.origin &&
    !/^#(?!!?\/)/.test(part.getAttribute("href") ?? "");
  return (
    layer.matches(FOOTER) ||
    parts.some((part) => part.matches(APPS_OWN)) ||
    parts.filter(leadsToPage).length >= MENU_LINKS
  );
}

/** The width in ems of each text that is no control's. */
function measureProse(layer: Element, parts: Element[]): number[] {
  const em = parseFloat(getComputedStyle(layer).fontSize);
  const isControl = (part: Element): boolean => part.matches(`a, ${BUTTON}`) || takesClicks(part);
  return wordsIn(parts)
    .filter(({ lineage }) => !lineage.slice(0, lineage.indexOf(layer)).some(isControl))
    .map(({ lines }) => lines.reduce((sum, { width }) => sum + width / em, 0));
}

function isOverlay(layer: Element, elements: Element[], pageWords: () => Words[]): boolean {
  const parts = partsOf(layer).filter(isShown);
  if (parts.some((part) => part.matches(DIALOG))) return true;
  const { backgroundColor, backdropFilter, pointerEvents } = getComputedStyle(layer);
  // A layer that lets clicks through only holds its child in place.
  const { top, width, height } = ((pointerEvents === "none" && parts[1]) || layer).getBoundingClientRect();
  const isLow = top > innerHeight / 3;
  if (isMenu(layer, parts) || (!isLow && layer.matches(HEADER))) return false;

  // Once the page is scrolled, any header lies over some of it.
  const coversWords = (): boolean => (isLow || scrollY === 0) && pageWords().some((words) => covers(layer, words));
  const isPainted = backgroundColor !== "rgba(0, 0, 0, 0)" || backdropFilter !== "none";
  if (isPainted && width >= innerWidth * 0.9 && height >= innerHeight * 0.9) return coversWords();
  // A frame of another origin is somebody else's widget.
  if (parts.some((part) => part instanceof HTMLIFrameElement && !part.contentDocument)) return isLow || coversWords();

  const prose = measureProse(layer, parts);
  const hasSentence = prose.some((ems) => ems >= SENTENCE_EMS);
  // Several short texts are labels, as those of a tab bar.
  if (prose.length === 0 || (!hasSentence && prose.length >= MENU_LINKS)) return false;
  if (parts.some((part) => part.matches(BUTTON))) return (isLow && hasSentence) || coversWords();
  return isLow && coversWords() && !leavesRoom(height, elements);
}

/** Gives a selector for each, as `hide` takes it. */
export function findOverlays(): string[] {
  const elements = paintedRoots().flatMap((root) => [...root.querySelectorAll("*")]);
  const layers = elements.filter((element) => {
    if (getComputedStyle(element).position !== "fixed" || element === document.body || !isShown(element)) return false;
    const box = element.getBoundingClientRect();
    return isInView(box) && Math.min(box.width, box.height) >= LEAST_SIDE_PX;
  });
  let words: Words[] | undefined;
  const found = layers
    .slice(-MAX.layers)
    .filter((layer) => isOverlay(layer, elements, () => (words ??= wordsIn(elements))));
  const outermost = found.filter((layer) => !lineageOf(layer).some((part) => part !== layer && found.includes(part)));
  return [...new Set(outermost.flatMap((layer) => selectorToHide(layer) ?? []))];
}
