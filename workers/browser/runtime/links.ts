import type { Link } from "../../../src/protocol/probe.js";
import { FRAME } from "../../common/landmarks.js";
import { allRoots } from "../roots.js";
import { describeRow, isInNavigation, labelOf } from "./rows.js";

const MAX_PARTS = 60;
const MAX_TEXT = 2000;
const ACTION_ATTRIBUTE =
  /^download$|confirm|^(data-)?(turbo-|up-|ajax-)?method$|^(data-)?hx-(delete|post|put|patch)$|^(phx|wire)[-:]click/;

function namesOf(element: Element): (string | null | undefined)[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  const labels = (element.getAttribute("aria-labelledby") ?? "")
    .split(/\s+/)
    .map((id) => root.getElementById(id)?.textContent);
  const attributes = [...element.attributes].filter(({ name }) =>
    /^(alt|aria-label|aria-description)$|title$|tooltip$/.test(name),
  );
  return [...labels, ...attributes.map(({ value }) => value), element.shadowRoot?.textContent];
}

function markupOf(element: Element, control: Element): string[] {
  // An icon's file or symbol is named after what it does.
  const isTelling = (name: string): boolean =>
    /^(class|id|name|src|icon|onclick|rel|value)$|^data-(action|icon|testid|lucide|feather)$/.test(name) ||
    (element !== control && name.endsWith("href"));
  return [...element.attributes]
    .filter(({ name, value }) => isTelling(name) && !value.startsWith("data:"))
    .map(({ value }) => value.slice(-200));
}

/** All that could tell what pressing it does. */
export function describeControl(control: Element): { text: string; markup: string } {
  const parts = [control, ...[...control.querySelectorAll("*")].slice(0, MAX_PARTS)];
  const walker = document.createTreeWalker(control, NodeFilter.SHOW_TEXT);
  const texts: (string | null)[] = [];
  // One by one, since textContent would join the words of neighbouring elements.
  while (walker.nextNode() && texts.length < MAX_PARTS) texts.push(walker.currentNode.nodeValue);
  const name = [...parts.flatMap(namesOf), ...texts].filter(Boolean).join(" ");
  return {
    text: name.replace(/\s+/g, " ").trim().slice(0, MAX_TEXT),
    markup: parts
      .flatMap((part) => markupOf(part, control))
      .join(" ")
      .slice(0, MAX_TEXT),
  };
}

export function describeLink(anchor: HTMLAnchorElement): Link {
  return {
    url: anchor.href,
    ...describeControl(anchor),
    isButton: anchor.matches("[role=button], :has(button)"),
    isHidden: !anchor.checkVisibility({ visibilityProperty: true }),
    isInMenu: anchor.closest(`${FRAME}, [role=tablist], [role=menu]`) !== null,
    isInNavigation: isInNavigation(anchor),
    label: labelOf(anchor),
    row: describeRow(anchor),
    isAction:
      anchor.getAttributeNames().some((attribute) => ACTION_ATTRIBUTE.test(attribute)) ||
      /\bconfirm\w*\s*\(/i.test(anchor.getAttribute("onclick") ?? ""),
  };
}

/** Clicks by script, which also reaches a link that shows only on hover. Gives whether the page has the link. */
export function clickLink(url: string): boolean {
  const anchors = allRoots().flatMap((root) => [...root.querySelectorAll("a")]);
  const anchor = anchors.find(({ href }) => href === url);
  anchor?.click();
  return anchor !== undefined;
}
