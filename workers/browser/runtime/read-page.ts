import type { Link } from "../../../src/protocol/probe.js";
import { describeLink } from "./links.js";
import { allRoots } from "./native.js";

const MAX_LINKS = 2000;
const MAX_TEXT = 300_000;
export function readPage(): { isHtml: boolean; asksForPassword: boolean; links: Link[]; text: string } {
  const roots = allRoots();
  const all = <T extends Element>(selector: string): T[] =>
    roots.flatMap((root) => [...root.querySelectorAll<T>(selector)]);
  const fields = all<HTMLInputElement>("input, textarea").filter((field) => field.checkVisibility());
  const blocks = roots.flatMap((root) =>
    root instanceof Document ? [root.body] : [...root.children],
  ) as (HTMLElement | null)[];
  const texts = [
    ...blocks.map((block) => (block?.checkVisibility() ? block.innerText : "")),
    ...fields.map((field) => field.value),
  ];
  return {
    isHtml: document.contentType.includes("html"),
    // A form with many fields is an account's settings, not a login.
    asksForPassword: fields.filter((field) => field.type === "password").length === 1 && fields.length <= 4,
    links: all<HTMLAnchorElement>("a[href]")
      .filter((anchor) => anchor instanceof HTMLAnchorElement)
      .slice(0, MAX_LINKS)
      .map(describeLink),
    text: texts.join("\n").slice(0, MAX_TEXT),
  };
}
