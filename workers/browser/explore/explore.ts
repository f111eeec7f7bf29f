// Bundled, and run in a world of its own while a page is explored. It changes nothing but where the page is scrolled to.
import type { Control } from "../../../src/protocol/control.js";
import type { Change } from "../../../src/protocol/explore.js";
import type { Link } from "../../../src/protocol/probe.js";
import { describeLink } from "../runtime/links.js";
import { everyElement, isReachable } from "../runtime/reach.js";
import { selectorOf } from "../survey/describe.js";
import { describeChange, type Pressed } from "./change.js";
import { findControls, type Found } from "./controls.js";
import { textFieldsOf } from "./forms.js";
import { FIELD, takeLook, textsAdded, type Look } from "./look.js";

const MAX_CLEARED = 8;
const ICON_CLASS = /^(i-|lucide-|fa-|mdi-|bi-|pi-|ti-|icon-|anticon-|glyphicon-)(?!(fw|lg|sm|xs|solid|regular)$)[a-z]/;
const CLOSER = "[aria-label*=close i], [class*=close i]:is(button, a), [data-dismiss], [data-bs-dismiss]";

/** An element, as the thread can find it. */
export interface Target {
  css: string;
  /** False where its name is a record's, and so would not last. */
  mayUseName: boolean;
  /** By its icon, if that has a name. */
  byIcon: string | undefined;
}

export interface Aim extends Target {
  /** It is a field, or lies under something such as a cookie notice. */
  takesEnter: boolean;
  /** For a form's button: its text fields. */
  fields: (Target & { isFilled: boolean })[];
}

function valuesOf(look: Look): string {
  const fields = [...look.keys()].filter((element) => element.matches(FIELD)) as HTMLInputElement[];
  return JSON.stringify(fields.map(({ value, checked }) => [value, checked]));
}

function byIcon(element: Element): string | undefined {
  const icon = element.querySelector("svg, i, [class*=icon]");
  const attribute = ["data-testid", "data-icon", "aria-label"].find((name) => icon?.hasAttribute(name));
  const name = [...(icon?.classList ?? [])].findLast((candidate) => ICON_CLASS.test(candidate));
  const part = attribute
    ? `[${attribute}=${JSON.stringify(icon?.getAttribute(attribute))}]`
    : name && `[class~=${JSON.stringify(name)}]`;
  return part && element.matches("button, a") ? `${element.localName}:has(${part})` : undefined;
}

function isCovered(element: Element): boolean {
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const hit = (element.getRootNode() as Document).elementFromPoint(x + width / 2, y + height / 2);
  return hit !== null && !element.contains(hit);
}

/** Ids with a number are mostly a framework's, which counts in the order that things were drawn. */
function targetOf(element: Element, mayUseName = true): Target {
  return { css: selectorOf(element, (id) => !/\d|_r_|«/.test(id)), mayUseName, byIcon: byIcon(element) };
}

const home = { look: takeLook(), values: "", tabs: everyElement("[role=tab][aria-selected=true]") };
home.values = valuesOf(home.look);
/** What was there before the last step that opened something. */
let earlier: Look | undefined;
let pressed: Pressed | undefined;
let first: Element | undefined;

addEventListener("invalid", () => pressed && (pressed.isRefused = true), true);

function newControls(): Found[] {
  const look = takeLook(true);
  const redrawn = new Set(earlier ? textsAdded(look, earlier) : []);
  const isNew = (element: Element): boolean => {
    const texts = [element, ...element.querySelectorAll("*")].filter((part) => look.get(part));
    return !earlier?.has(element) && (texts.length === 0 || texts.some((part) => redrawn.has(part)));
  };
  return findControls(look, (element) => !earlier || isNew(element));
}

const api = {
  /** Those that the last step brought, or all before the first. */
  listControls: (): Control[] =>
    newControls().map(({ element: _element, isNamedByData: _isNamedByData, ...control }) => control),

  /** Call it before a step that is only on the way to a control. */
  markStep(): void {
    earlier = takeLook(true);
  },

  /** Call it before the control is pressed. */
  aimAt(key: string): Aim | undefined {
    const found = newControls().find((control) => control.key === key);
    if (!found) return undefined;
    const { element, kind } = found;
    first = earlier ? undefined : element;
    earlier = takeLook(true);
    pressed = { element, kind, before: takeLook(), existed: new WeakSet(everyElement("*")), isRefused: false };
    const fields = kind === "submit" ? textFieldsOf(element, pressed.before).slice(0, MAX_CLEARED) : [];
    return {
      ...targetOf(element, !found.isNamedByData),
      takesEnter: (kind === "submit" && element.matches(FIELD)) || (kind !== "guess" && isCovered(element)),
      fields: fields.map((field) => ({ ...targetOf(field), isFilled: field.value !== "" })),
    };
  },

  readChange: (): Change | undefined => pressed && describeChange(pressed, takeLook()),

  /** The first of these images that nothing shows. Its address was set only to make a request. */
  findUnshown(urls: string[]): string | undefined {
    const look = urls.length > 0 ? [...takeLook(true).keys()] : [];
    const shown = look.map(
      (element) => `${(element as HTMLImageElement).currentSrc} ${getComputedStyle(element).backgroundImage}`,
    );
    return urls.find((url) => !shown.some((images) => images.includes(url)));
  },

  listNewLinks: (): Link[] =>
    [...takeLook().keys()]
      .filter((element) => element instanceof HTMLAnchorElement && element.href && !home.look.has(element))
      .map((anchor) => describeLink(anchor as HTMLAnchorElement)),

  /** Whether the page is as it loaded. If so, the next trial starts from there. */
  isHome(): boolean {
    const look = takeLook();
    const isSame = textsAdded(look, home.look).length + textsAdded(home.look, look).length === 0;
    if (!isSame || valuesOf(look) !== home.values) return false;
    [earlier, pressed, first] = [undefined, undefined, undefined];
    return true;
  },

  /** Where a click may undo what Escape has not: the tab that was chosen, a close button, or the toggle itself. */
  findWayHome(): { x: number; y: number } | undefined {
    const look = takeLook();
    const candidates = [
      ...[...look.keys()].filter(
        (element) => !home.look.has(element) && element.matches(CLOSER) && element.closest("dialog, [role=dialog]"),
      ),
      ...home.tabs.filter((tab) => tab.getAttribute("aria-selected") === "false"),
      ...(first && pressed?.kind !== "submit" ? [first] : []),
    ];
    const target = candidates.find((element) => look.has(element) && isReachable(element));
    target?.scrollIntoView({ block: "nearest", behavior: "instant" });
    const box = target?.getBoundingClientRect();
    const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2] : [-1, -1];
    // Whatever else lies there has not been judged safe to press.
    return target?.contains(document.elementFromPoint(x, y)) ? { x, y } : undefined;
  },
};

export type ExploreApi = typeof api;

Reflect.set(globalThis, "explorer", api);
