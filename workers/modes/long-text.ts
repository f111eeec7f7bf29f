// The texts change only once the page is ready, so hydration, steps and `ready` all meet the app's own words.
import { allRoots } from "../browser/roots.js";
import { LONG_TEXT_MARK } from "../common/long-text.js";
import { stretch, unstretched } from "../common/stretch.js";
import type { BuiltInMode, PageChange } from "./mode.js";

const NOT_TRANSLATED =
  "script, style, noscript, textarea, code, pre, kbd, samp, var, time, address, svg, math, [translate=no], .notranslate, [contenteditable]:not([contenteditable=false])";
const TABLE_CELL = "td, [role=cell], [role=gridcell]";
const CONTROL = "button, select, label, [role=button], [role=menuitem]";
const BUTTON_FIELD = "input:is([type=submit], [type=button], [type=reset])";

/** An icon font draws a whole word as one glyph. */
function isLigature(node: Text, element: Element): boolean {
  const range = new Range();
  range.selectNodeContents(node);
  const { width } = range.getBoundingClientRect();
  const { fontSize, fontFamily } = getComputedStyle(element);
  if (width === 0) return /icon|symbol|awesome/i.test(fontFamily);
  const word = node.data.trim();
  return /^\w{3,}$/.test(word) && Math.abs(width - Number.parseFloat(fontSize)) < 0.5;
}

/** What a table lists is data, also where the server has rendered it. */
function isListed(element: Element): boolean {
  const cell = element.closest(TABLE_CELL);
  return cell !== null && !cell.contains(element.closest(CONTROL)) && !cell.hasAttribute("colspan");
}

/** A link in a sentence grows as the sentence does. */
function phraseLengthOf(node: Text, element: Element): number {
  let block = element;
  while (block.parentElement && getComputedStyle(block).display === "inline") block = block.parentElement;
  const isInSentence = [...block.childNodes].some((child) => child instanceof Text && child.data.trim());
  const flowing = [...block.childNodes].filter(
    (child) => child instanceof Text || (child instanceof Element && getComputedStyle(child).display === "inline"),
  );
  const phrase = isInSentence ? flowing.map(({ textContent }) => textContent).join("") : node.data;
  return unstretched(phrase).replace(/\s+/g, " ").trim().length;
}

/** A date is formatted, and not translated. Its short names are about as short in any language. */
function listDateWords(): string[] {
  const year = Array.from({ length: 12 }, (_, month) => new Date(2001, month));
  const week = Array.from({ length: 7 }, (_, day) => new Date(2001, 0, 1 + day));
  return [
    ...year.map((day) => day.toLocaleDateString(undefined, { month: "short" })),
    ...week.map((day) => day.toLocaleDateString(undefined, { weekday: "short" })),
  ];
}

function* textsIn(root: Document | ShadowRoot): Generator<Text> {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) if (node.nodeValue?.trim()) yield node as Text;
}

function* labelsIn(root: Document | ShadowRoot): Generator<Attr> {
  for (const field of root.querySelectorAll(`[placeholder], ${BUTTON_FIELD}`)) {
    const label = field.getAttributeNode(field.matches(BUTTON_FIELD) ? "value" : "placeholder");
    if (label && !field.parentElement?.closest(NOT_TRANSLATED)) yield label;
  }
}

function stretchAll(values: Set<string>, judged: WeakMap<Node, string>): void {
  const changes = new Map<Text | Attr, string>();
  for (const root of allRoots()) {
    for (const node of textsIn(root)) {
      const element = node.parentElement ?? (root as ShadowRoot).host;
      if (judged.get(node) === node.data) continue;
      const isData = isListed(element) || LONG_TEXT_MARK.test(node.data);
      const isKept = element.closest(`head, ${NOT_TRANSLATED}`) ?? (isData || isLigature(node, element));
      changes.set(node, isKept ? node.data : stretch(node.data, phraseLengthOf(node, element), values));
    }
    for (const label of labelsIn(root)) changes.set(label, stretch(label.value, label.value.length, values));
  }
  // All at the end, since each write would cost the next measurement a layout.
  for (const [node, text] of changes) {
    if (node.nodeValue !== text) node.nodeValue = text;
    judged.set(node, text);
  }
}

function inPage(): PageChange {
  const judged = new WeakMap<Node, string>();
  let values = new Set<string>();
  const observer = new MutationObserver(apply);
  function apply(): void {
    stretchAll(values, judged);
    const watched = { subtree: true, childList: true, characterData: true, attributeFilter: ["placeholder", "value"] };
    for (const root of allRoots()) observer.observe(root, watched);
    observer.takeRecords();
  }
  return {
    onceReady(data) {
      values = new Set([...data, ...listDateWords()]);
      apply();
    },
    undo() {
      observer.disconnect();
      for (const node of allRoots().flatMap((root) => [...textsIn(root), ...labelsIn(root)])) {
        const own = unstretched(node.nodeValue ?? "");
        if (own !== node.nodeValue) node.nodeValue = own;
      }
    },
  };
}

export const longText: BuiltInMode<"long-text"> = {
  id: "long-text",
  changesText: true,
  checksOff: ["same-as-sibling"],
  inPage,
};
