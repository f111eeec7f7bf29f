// Finds the rows, cards and menu items that take clicks and are no links, from how the page is built.
import type { Clickable } from "../../../../src/protocol/clickables.js";
import { groupBy } from "../../../../src/shared/group-by.js";
import { FRAME } from "../../../common/landmarks.js";
import { describeControl } from "../links.js";
import { CONTROL, everyElement, lineageOf } from "../reach.js";
import { pauseBeforeAction } from "../time/pauses.js";
import { hasListener, takesClicks } from "./handlers.js";

const ROW = "tr, [role=row]";
const CELL = "td, [role=cell], [role=gridcell]";
const NAVIGATION = "nav, [role=navigation]";
const MENU = `${NAVIGATION}, [role=menu], [role=menubar]`;
const BUTTON = "button, [role=button], a";
/** An anchor that leads nowhere by itself is a button. */
const LINK = "a[href]:not([href=''], [href='#'], [href='#!'], [href^='javascript:' i])";
/** These lead somewhere by themselves, set a value, or belong to a form. */
const NEVER = `${LINK}, label, summary, select, thead, [contenteditable=true], :disabled, [aria-disabled=true], form button:not([type=button]),
  [role=checkbox], [role=radio], [role=switch], [role=option], [role=combobox], [role=menuitemcheckbox], [role=menuitemradio], [aria-pressed]`;
/** An element with more text than this lays out the page. */
const MAX_TEXT = 1000;
const MAX_CANDIDATES = 1000;
/** Three records are enough for the crawl to know a collection. Cards may each be another section. */
const OF_A_LIST = { row: 3, card: 12, menu: 40 };
/** So many buttons in a column are a menu, even with no landmark around them. */
const COLUMN_BUTTONS = 3;

interface Candidate {
  element: Element;
  /** Holds its first text, which names it. */
  title: Element;
  /** The element with its wrappers, which stands beside the list's other items. */
  item: Element;
}

function textOf(element: Element): string {
  return element.textContent.replace(/\s+/g, " ").trim();
}

/** A press must not land on a control inside a row, such as its own "Delete". One with a link for its title needs none. */
function titleOf(element: Element): Element | undefined {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) {
    const holder = node.parentElement;
    if (!holder?.checkVisibility({ visibilityProperty: true }) || !/[\p{L}\d]/u.test(node.nodeValue ?? "")) continue;
    if (holder.closest(LINK)) return undefined;
    const lineage = lineageOf(holder);
    const between = lineage.slice(0, lineage.indexOf(element));
    const isControl = (part: Element): boolean =>
      part.matches(`${CONTROL}, ${NEVER}`) || (hasListener(part) && !part.matches(CELL));
    if (!between.some(isControl)) return holder;
  }
  return undefined;
}

function itemOf(element: Element): Element {
  let item = element;
  const text = textOf(element);
  while (item.parentElement && !item.matches(`${ROW}, li, body`) && textOf(item.parentElement) === text)
    item = item.parentElement;
  return item;
}

/** A table may listen for all its rows, and a row's cells each for themselves. */
function isCandidate(element: Element): boolean {
  if (!element.matches(ROW)) return takesClicks(element) && !element.closest(ROW);
  const cell = element.querySelector(CELL);
  const around = [element.parentElement, element.closest("table, [role=grid], [role=table]")];
  return (
    cell !== null && (takesClicks(element) || takesClicks(cell) || around.some((part) => part && takesClicks(part)))
  );
}

function findCandidates(): Candidate[] {
  const found: Candidate[] = [];
  for (const element of everyElement("body *, :host *")) {
    if (found.length >= MAX_CANDIDATES) break;
    if (!element.checkVisibility() || !isCandidate(element) || element.closest(NEVER)) continue;
    if (element.textContent.length > MAX_TEXT * 10 || textOf(element).length > MAX_TEXT) continue;
    if (element.querySelector("main, h1") || (element.closest("[role=tab]") && !element.closest(NAVIGATION))) continue;
    const title = titleOf(element);
    if (title) found.push({ element, title, item: itemOf(element) });
  }
  // Of those that share a title, the innermost.
  return [...new Map(found.map((candidate) => [candidate.title, candidate])).values()];
}

/** `list` has the candidate, and those that stand beside it. A lone control, or a toolbar's, is left to exploring. */
function kindOf({ element, item, title }: Candidate, list: Candidate[]): Clickable["kind"] | undefined {
  if (element.matches(ROW)) return "row";
  // A number in a menu is a page of a list.
  const isWorded = /\p{L}/u.test(title.textContent);
  if (element.closest(MENU) || (element.closest(FRAME) && list.length > 1)) return isWorded ? "menu" : undefined;
  if (!element.matches(BUTTON))
    return list.length > 1 || item.matches("li, [role=listitem], [role=link]") ? "card" : undefined;
  const lefts = new Set(list.map((other) => Math.round(other.item.getBoundingClientRect().left)));
  return isWorded && list.length >= COLUMN_BUTTONS && lefts.size === 1 ? "menu" : undefined;
}

function findClickables(): (Clickable & { title: Element })[] {
  const candidates = findCandidates();
  const lists = [...groupBy(candidates, ({ item }) => item.parentNode).values()].flatMap((siblings) => [
    ...groupBy(siblings, ({ item }) => item.localName).values(),
  ]);
  const listed = lists.flatMap((list, index) =>
    list.flatMap((candidate, place) => {
      const kind = kindOf(candidate, list);
      return kind ? { ...candidate, kind, place, list: String(index) } : [];
    }),
  );
  const cards = new Set(listed.filter(({ kind }) => kind === "card").map(({ element }) => element));
  const counts = new Map<string, number>();
  return listed.flatMap(({ element, title, kind, place, list }) => {
    const [, ...above] = lineageOf(element);
    // What a card holds, such as its tags or its buttons, acts on the card.
    if (place >= OF_A_LIST[kind] || above.some((part) => cards.has(part))) return [];
    // A row's text is data, and a count in a name changes.
    const name = kind === "row" ? "" : textOf(title).replace(/\d+/g, "").slice(0, 100);
    const spot = [kind, name, element.localName, above[0]?.localName].join();
    counts.set(spot, (counts.get(spot) ?? 0) + 1);
    return {
      ...describeControl(kind === "menu" ? element : title),
      key: `${spot} ${counts.get(spot)}`,
      list,
      kind,
      title,
      isButton: element.matches(BUTTON),
      isInNavigation: element.closest(NAVIGATION) !== null,
    };
  });
}

export function listClickables(): Clickable[] {
  return findClickables().map(({ title: _title, ...clickable }) => clickable);
}

/** By script, so that it lands on the title whatever lies over that. */
export function pressClickable(key: string): void {
  const { title } = findClickables().find((clickable) => clickable.key === key) ?? {};
  pauseBeforeAction();
  title?.dispatchEvent(
    new PointerEvent("click", { bubbles: true, cancelable: true, composed: true, view: window, detail: 1 }),
  );
}
