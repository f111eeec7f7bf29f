// Finds the row, card or list item that shows one record, from how the page is built. Class names may mean nothing.
import type { Row } from "../../../src/protocol/probe.js";

const TABLE_ROW = "tr, [role=row]";
const CELL = "td, [role=cell], [role=gridcell]";
const LIST_ITEM = "li, [role=listitem]";
const NAVIGATION = "nav, [role=navigation], [role=tablist]";
/** An element with more text than this lays out the page. */
const MAX_ROW_TEXT = 1000;
const MAX_ROW_LINKS = 20;
const MAX_LABEL = 200;

function tidy(text: string | null): string {
  return (text ?? "").replace(/\s+/g, " ").trim();
}

function isLayout(element: Element): boolean {
  return (
    element.matches("body, main") ||
    element.querySelector("main, h1") !== null ||
    tidy(element.textContent).length > MAX_ROW_TEXT
  );
}

function hasTwin(element: Element): boolean {
  const buildOf = ({ localName, classList, firstElementChild }: Element): string =>
    [localName, classList[0], firstElementChild?.localName].join();
  return [element.previousElementSibling, element.nextElementSibling].some(
    (other) => other?.querySelector("a[href]") && buildOf(other) === buildOf(element),
  );
}

function rowAround(element: Element): Element | undefined {
  const tableRow = element.closest(TABLE_ROW);
  if (tableRow && !isLayout(tableRow)) return tableRow.querySelector(CELL) ? tableRow : undefined;
  // The items of a row's own menu are not rows.
  const inner = element.closest("[role=menu]") ?? element;
  const ownText = tidy(inner.textContent);
  for (let part = inner.parentElement; part && !isLayout(part); part = part.parentElement) {
    const saysMore = tidy(part.textContent) !== ownText;
    // An item that is only a link belongs to a list of links.
    if (part.matches(LIST_ITEM)) return saysMore ? part : undefined;
    if (saysMore && hasTwin(part)) return part;
  }
  return undefined;
}

/** A row's heading, or else its first text with letters, names its record. */
function titleOf(row: Element): Node | null {
  const heading = row.querySelector("h2, h3, h4, h5, h6, [role=heading]");
  const walker = document.createTreeWalker(heading ?? row, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) if (/\p{L}/u.test(walker.currentNode.nodeValue ?? "")) return walker.currentNode;
  return null;
}

export function describeRow(anchor: HTMLAnchorElement): Row | undefined {
  const row = rowAround(anchor);
  if (!row) return undefined;
  const title = titleOf(row);
  const isInTable = row.matches(TABLE_ROW);
  // A row of numbers has its first letters in the column of actions.
  const isInLastCell = isInTable && row.children.length > 1 && Boolean(row.lastElementChild?.contains(anchor));
  return {
    title: tidy(title?.nodeValue ?? "").slice(0, MAX_LABEL),
    isTitle: anchor.contains(title) && !isInLastCell,
    isInTable,
    urls: [...row.querySelectorAll<HTMLAnchorElement>("a[href]")]
      .filter((other) => other instanceof HTMLAnchorElement && URL.canParse(other.href))
      .slice(0, MAX_ROW_LINKS)
      .map(({ href }) => href),
  };
}

/** What a user sees of a link. A picture stands for its file, which icons share and thumbnails do not. */
export function labelOf(anchor: HTMLAnchorElement): string {
  return tidy(anchor.innerText).slice(0, MAX_LABEL) || (anchor.querySelector("img")?.src.slice(-MAX_LABEL) ?? "");
}

/** A row may mark up its own actions as navigation, which does not count. */
export function isInNavigation(anchor: HTMLAnchorElement): boolean {
  const navigation = anchor.closest(NAVIGATION);
  if (!navigation || rowAround(anchor)?.matches(TABLE_ROW)) return false;
  return !rowAround(navigation) || Boolean(navigation.parentElement?.closest(NAVIGATION));
}
