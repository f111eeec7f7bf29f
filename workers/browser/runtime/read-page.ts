import type { PageOutline } from "../../../src/protocol/probe.js";
import { FRAME } from "../../common/landmarks.js";
import { allRoots } from "../roots.js";
import { describeLink } from "./links.js";

const MAX_LINKS = 2000;
const MAX_PARTS = 1500;

/** Classes with a number or a state in them differ between two records of one kind. */
function kindOf(element: Element | null): string {
  const classes = [...(element?.classList ?? [])].filter((name) => !/\d{3}|active|selected|current/.test(name));
  return [element?.localName, ...classes.slice(0, 2)].join(".");
}

export function readPage(): PageOutline {
  const roots = allRoots();
  const all = <T extends Element>(selector: string): T[] =>
    roots.flatMap((root) => [...root.querySelectorAll<T>(selector)]);
  const content = all("body *, :host *").filter(
    (element) => element instanceof HTMLElement && element.checkVisibility() && !element.closest(FRAME),
  );
  const textsOf = (selector: string): string[] => [
    ...new Set(
      content.filter((element) => element.matches(selector)).map((element) => element.textContent.trim().slice(0, 80)),
    ),
  ];
  return {
    isHtml: document.contentType.includes("html"),
    links: all<HTMLAnchorElement>("a[href]")
      .filter((anchor) => anchor instanceof HTMLAnchorElement)
      .slice(0, MAX_LINKS)
      .map(describeLink),
    parts: [...new Set(content.map((element) => `${kindOf(element.parentElement)}>${kindOf(element)}`))].slice(
      0,
      MAX_PARTS,
    ),
    labels: textsOf("th, dt, label, legend, button, [role=columnheader], [role=tab]").slice(0, 200),
    heading: textsOf("h1, h2, h3, [role=heading]")[0] ?? "",
  };
}
