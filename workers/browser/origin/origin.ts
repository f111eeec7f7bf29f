// Runs in the page's own world, where frameworks keep their notes on an element, once the cell is judged.
import type { Author } from "../../common/authors.js";
import type { Box } from "../../common/page-messages.js";
import { toBox } from "../survey/describe.js";
import { reactAuthors } from "./react.js";
import { svelteAuthors } from "./svelte.js";
import { vueAuthors } from "./vue.js";

export { blameSide, blameSize, groundDepth } from "./blame.js";

const MAX_AUTHORS = 25;

/** The code that made the element, then the code that used that component, and so on. */
export function authorsOf(element: Element): Author[] {
  const authors: Author[] = [];
  for (const read of [reactAuthors, vueAuthors, svelteAuthors])
    for (const author of read(element)) if (authors.push(author) >= MAX_AUTHORS) return authors;
  return authors;
}

/** Only up or down, so that a finding's box keeps its place across. */
export function bringIntoView(element: Element): void {
  const lefts = new Map<Element, number>();
  for (let each = element.parentElement; each; each = each.parentElement) lefts.set(each, each.scrollLeft);
  element.scrollIntoView({ block: element.clientHeight > innerHeight ? "start" : "center", behavior: "instant" });
  for (const [each, left] of lefts) each.scrollTo({ left, behavior: "instant" });
}

export function placeOf(element: Element): Box {
  return toBox(element.getBoundingClientRect());
}
