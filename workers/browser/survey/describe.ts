import type { Suspicion } from "../../common/inspection.js";
import type { Box } from "../../common/page-messages.js";
import { heightOf, widthOf, type Rect } from "./geometry.js";
import type { Part } from "./part.js";

/** Names that a build tool or a framework made up say nothing, and change with the next build. */
export const GENERATED = /\d{3,}|[^\w-]|^(css|sc|jsx|svelte|ng|_)-?\w/;

function nameOf(element: Element, mayUseId: (id: string) => boolean = () => true): string {
  const id = element.getAttribute("id");
  if (id && !GENERATED.test(id) && mayUseId(id)) return `#${CSS.escape(id)}`;
  const classes = [...element.classList].filter((name) => !GENERATED.test(name)).slice(0, 2);
  return CSS.escape(element.localName) + classes.map((name) => `.${CSS.escape(name)}`).join("");
}

/** A short selector whose first match is the element. Playwright's selectors cross shadow roots at the space. */
export function selectorOf(element: Element, mayUseId?: (id: string) => boolean): string {
  const root = element.getRootNode() as Document | ShadowRoot;
  let selector = "";
  for (
    let current: Element | null = element, depth = 0;
    current && depth < 12;
    current = current.parentElement, depth++
  ) {
    let step = nameOf(current, mayUseId);
    const siblings: Element[] = [...(current.parentNode?.children ?? [])];
    if (siblings.find((sibling) => sibling.matches(step)) !== current)
      step += `:nth-child(${siblings.indexOf(current) + 1})`;
    selector = selector ? `${step} > ${selector}` : step;
    if (/[.#]/.test(selector) && root.querySelector(selector) === element) break;
  }
  return root instanceof ShadowRoot ? `${selectorOf(root.host, mayUseId)} ${selector}` : selector;
}

/** Two bare elements side by side are no list, unless their ids start alike. */
export function isListItem({ element }: Pick<Part, "element">): boolean {
  const stemOf = ({ id }: Element): string => id.replace(/[-_:].*|\d+$/, "");
  const isLike = (other: Element | null): boolean =>
    other?.localName === element.localName &&
    other.className === element.className &&
    (element.className !== "" || stemOf(other) === stemOf(element));
  return (
    element.matches("li, tr, [role=row], [role=listitem]") ||
    [element.previousElementSibling, element.nextElementSibling].some(isLike)
  );
}

/** The same for every row of a list, which share their defects, also where each has an id. */
export function kindOf(part: Part): string {
  const hasOwnId = (): boolean => ![...part.lineage()].slice(0, 4).some(isListItem);
  return [part, part.parent].map((each) => each && nameOf(each.element, hasOwnId)).join("<");
}

export function quote(text: string): string {
  const letters = Array.from(text.slice(0, 200).replace(/\s+/g, " ").trim());
  return `"${letters.slice(0, 50).join("")}${letters.length > 50 ? "…" : ""}"`;
}

/** In the picture's CSS pixels, which differ from the page's where a phone zooms out. */
export function toBox(rect: Rect): Box {
  const scale = window.visualViewport?.scale ?? 1;
  const [x = 0, y = 0, width = 0, height = 0] = [rect.left, rect.top, widthOf(rect), heightOf(rect)].map((value) =>
    Math.round(value * scale),
  );
  return { x, y, width, height };
}

/** A suspicion while it is still in the page, with its element in place of a selector. */
export interface Suspect extends Suspicion {
  element?: Element;
  /** Too small to report. A sweep still counts it among the widths of a larger one. */
  isSlight?: boolean;
}

export function suspect(part: Part, rect: Rect, message: string, cause = kindOf(part)): Suspect {
  return { message, cause, element: part.element, box: toBox(rect) };
}
