// The clues by which an element is known again after the code has been edited.
import type { ElementFacts } from "../../../src/protocol/element-facts.js";
import type { ElementKind } from "../../../src/report/element-kind.js";
import { FRAME } from "../../common/landmarks.js";
import { MASKED } from "../../common/masked.js";
import { unstretched } from "../../common/stretch.js";
import { GENERATED, isListItem } from "./describe.js";
import { testIdOf, writtenClasses } from "./identify.js";

const MAX_TEXT = 80;
const MAX_TEXT_NODES = 200;
const ANCHOR_DEPTH = 4;
const ROW = "li, tr, [role=row], [role=listitem]";
const UNQUOTED = `${MASKED}, script, style, textarea`;

function textOf(element: Element | undefined): string | undefined {
  if (!element) return undefined;
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let text = "";
  for (let node, seen = 0; text.length < MAX_TEXT && seen < MAX_TEXT_NODES && (node = walker.nextNode()); seen++)
    if (!node.parentElement?.closest(UNQUOTED))
      text = `${text} ${unstretched(node.nodeValue?.slice(0, 400) ?? "")}`.replace(/\s+/g, " ").trim();
  return Array.from(text).slice(0, MAX_TEXT).join("") || undefined;
}

function nameOf(element: Element): string | undefined {
  const labels = ["aria-label", "alt", "name", "title"].map((name) => element.getAttribute(name));
  const id = element.getAttribute("id") ?? "";
  return (
    [testIdOf(element), ...labels, !GENERATED.test(id) && id].filter(Boolean).join(" ").slice(0, MAX_TEXT) || undefined
  );
}

function labelOf(element: Element): Element | undefined {
  const holder = element.closest("td, dd");
  if (!(holder instanceof HTMLTableCellElement)) return holder?.previousElementSibling?.closest("dt") ?? undefined;
  const head = holder.closest("table")?.rows[0]?.cells[holder.cellIndex];
  return head?.localName === "th" ? head : undefined;
}

/** A row that data brings has a number in its id, or no id. */
function anchorOf(element: Element): { anchor?: string; isInNamedRow: boolean } {
  let isPastRow = false;
  for (
    let each: Element | null = element, depth = 0;
    each && depth < ANCHOR_DEPTH;
    each = each.parentElement, depth++
  ) {
    const anchor = testIdOf(each) ?? each.getAttribute("id") ?? each.getAttribute("name") ?? "";
    const isOnly = (): boolean =>
      document.querySelectorAll(`[data-testid="${CSS.escape(anchor)}"], [name="${CSS.escape(anchor)}"]`).length <= 1;
    if (/^\D+$/.test(anchor) && !GENERATED.test(anchor) && isOnly())
      return { anchor, isInNamedRow: !isPastRow && !each.closest(ROW) };
    isPastRow ||= isListItem({ element: each });
  }
  return { isInNamedRow: false };
}

/** Gives a function for the elements of one look at the page. */
export function recogniser(): (element: Element, kind: ElementKind) => Pick<ElementFacts, "looks" | "rowsInList"> {
  let headings: Element[] | undefined;
  const rows = new Map<string, number>();
  const shapeOf = (element: Element): string =>
    [element, element.parentElement].map((each) => `${each?.localName}.${each?.getAttribute("class")}`).join();
  function countRows(element: Element): number {
    const shape = shapeOf(element);
    const count =
      rows.get(shape) ??
      [...document.getElementsByTagName(element.localName)].filter((each) => shapeOf(each) === shape).length;
    rows.set(shape, count);
    return count;
  }
  return (element, { lineage, isInList }) => {
    headings ??= [...document.querySelectorAll("h1, h2, h3, h4, h5, h6, [role=heading], legend, caption")];
    const heading = headings.findLast(
      (each) => element.compareDocumentPosition(each) === Node.DOCUMENT_POSITION_PRECEDING,
    );
    const { anchor, isInNamedRow } = anchorOf(element);
    return {
      looks: {
        role: element.getAttribute("role") ?? element.localName,
        name: nameOf(element),
        text: textOf(element),
        classes: writtenClasses(element).toSorted().join(" ") || undefined,
        within: lineage.slice(1).join(" ") || undefined,
        heading: textOf(heading),
        level: heading?.localName,
        label: textOf(labelOf(element)),
        anchor,
        frame: element.closest(FRAME)?.localName,
      },
      rowsInList: isInList && !isInNamedRow ? countRows(element) : undefined,
    };
  };
}
