// A CSS selector for an overlay that holds on each page, so it never counts siblings.
import { GENERATED } from "../../survey/describe.js";
import { lineageOf } from "../reach.js";
import { paintedRoots } from "../shadows.js";

const MAX_CLASSES = 4;
/** Nothing in such a value needs escaping. */
const PLAIN_VALUE = /^[^\p{C}"\\]{1,200}$/u;

/** The likeliest to last come first. */
function namesOf(element: Element): string[] {
  const tag = CSS.escape(element.localName);
  const by = (...attributes: string[]): string[] =>
    attributes.flatMap((name) => {
      const value = element.getAttribute(name) ?? "";
      return PLAIN_VALUE.test(value) ? `${tag}[${name}="${value}"]` : [];
    });
  const byClasses = (names: string[]): string[] =>
    names.length > 0
      ? [
          tag +
            names
              .slice(0, MAX_CLASSES)
              .map((name) => `.${CSS.escape(name)}`)
              .join(""),
        ]
      : [];
  const id = element.getAttribute("id") ?? "";
  const classes = [...element.classList];
  return [
    ...(id && !GENERATED.test(id) ? [`#${CSS.escape(id)}`] : []),
    ...(tag.includes("-") ? [tag] : []),
    ...by("data-testid"),
    ...byClasses(classes.filter((name) => !GENERATED.test(name))),
    ...by("aria-label", "title"),
    ...byClasses(classes),
    ...by("id", "style"),
  ];
}

/** Of the element, or of a wrapper that holds nothing else. A name inside a shadow root may be any component's. */
export function selectorToHide(element: Element): string | undefined {
  const roots = paintedRoots();
  const isOnly = (selector: string): boolean =>
    roots.reduce((count, root) => count + root.querySelectorAll(selector).length, 0) === 1;
  const hasCompany = (part: Element): boolean =>
    part.parentNode === document.body ||
    [...(part.parentNode?.children ?? [])].some((other) => other !== part && other.checkVisibility());
  const lineage = lineageOf(element);
  const wrappers = lineage.slice(0, lineage.findIndex(hasCompany) + 1);
  const inDocument = wrappers.filter((part) => part.getRootNode() === document);
  const parent = element.parentElement;
  const below = parent ? namesOf(parent).map((name) => `${name} > ${CSS.escape(element.localName)}`) : [];
  return [
    ...[...inDocument, ...wrappers].flatMap(namesOf),
    ...below,
    ...(element.localName === "dialog" ? ["dialog"] : []),
  ].find(isOnly);
}
