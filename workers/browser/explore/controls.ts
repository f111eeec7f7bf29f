// Finds what may open more of a page, by its role and by how it behaves.
import type { Control } from "../../../src/protocol/control.js";
import { FRAME } from "../../common/landmarks.js";
import { wordingOf } from "../../../src/shared/screen.js";
import { describeControl } from "../runtime/links.js";
import { isReachable, lineageOf } from "../runtime/reach.js";
import { findFamilies } from "./families.js";
import { formOf, submitOf } from "./forms.js";
import { FIELD, tidy, type Look } from "./look.js";

const MAX_CANDIDATES = 3000;
const TOP_BAR_PX = 160;
const TRIED_OF_A_LIST = 12;
const OPENER =
  "summary, [aria-haspopup]:not([aria-haspopup=false]), [aria-expanded], [role=combobox], [popovertarget], [commandfor], [data-toggle], [data-bs-toggle]";
const BUTTON = "button, input[type=button], input[type=submit], [role=button], [role=menuitem], [onclick]";
/** These set a value, or are already where they lead. */
const SETTLED = `:disabled, [aria-disabled=true], [aria-expanded=true], [aria-selected=true], [role=tab][aria-current], details[open] > summary, label, select, [type=reset],
  [type=file], [type=checkbox], [type=radio], [type=range], [role=checkbox], [role=radio], [role=switch], [role=slider], [role=option], [role=menuitemcheckbox], [role=menuitemradio]`;
const PICKER =
  "[role=listbox], [role=radiogroup], [role=dialog] [role=grid], [class*=calendar i] table, [class*=picker-panel], [class*=-dots], [class*=carousel-indicators], [class*=carousel i]:is([class*=control i], [class*=arrow i]), [class*=pagination i], [aria-label*=pagination i]";

const PICKER_FIELD = "[class*=picker i] > input, input:is([class*=picker i], [placeholder*=' date' i])";
const DATE =
  /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d|\d (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;
const PAGING = /^(go to )?(page \d+|(next|prev|previous|first|last) (page|month|year|slide))/i;
/** These show the same screen, only larger. */
const ENLARGES = /^((enter|toggle) )?full[ _-]?screen$/i;

function leadsElsewhere(element: Element): boolean {
  const href = element.localName === "a" ? element.getAttribute("href") : null;
  const isToggle = element.matches("[data-toggle], [data-bs-toggle]");
  return href !== null && !isToggle && !/^(javascript:|#(?!!?\/)|$)/i.test(href.trim());
}

/** A phone's menu button is often a bare icon at the top, with a listener and nothing else to tell it by. */
function isLoneIcon(element: Element): boolean {
  if (!element.matches("svg, i") || tidy(element.parentElement?.textContent) !== "") return false;
  const { top, width, height } = element.getBoundingClientRect();
  const isPressable = element.closest(`a, label, ${BUTTON}, ${OPENER}`) !== null;
  return (
    top + scrollY < TOP_BAR_PX &&
    Math.max(width, height) <= 48 &&
    !isPressable &&
    getComputedStyle(element).cursor !== "pointer"
  );
}

function kindOf(element: Element, look: Look): Control["kind"] | undefined {
  if (element.matches(SETTLED) || leadsElsewhere(element)) return undefined;
  if (
    element instanceof HTMLAnchorElement &&
    !element.matches(`${OPENER}, [role]`) &&
    look.has(document.getElementById(element.hash.slice(1)) as Element)
  )
    return undefined;
  const link = element.querySelector("a[href]");
  if (link && leadsElsewhere(link) && tidy(link.textContent) === tidy(element.textContent) && !element.matches(OPENER))
    return undefined;
  if (element.matches("[role=tab]")) return "tab";
  if (element.matches(OPENER)) return "opener";
  if (element.matches(BUTTON)) return "button";
  const hasPointer = (part: Element | undefined): boolean =>
    part !== undefined && getComputedStyle(part).cursor === "pointer";
  if (element.matches(PICKER_FIELD) || isLoneIcon(element)) return "guess";
  if (element.matches("input[readonly]")) return hasPointer(element) ? "guess" : undefined;
  if (element.localName !== "a" && (!hasPointer(element) || hasPointer(lineageOf(element)[1]))) return undefined;
  // A wrapper that only passes the click on to its controls is none itself.
  const inner = [...element.querySelectorAll(`a[href], [role=tab], ${BUTTON}, ${OPENER}, ${FIELD}`)].filter((part) =>
    look.has(part),
  );
  const isWrapper =
    (element.querySelector(
      ":scope > :is([type=checkbox], [type=radio]), :scope > * > :is([type=checkbox], [type=radio])",
    ) !== null &&
      !element.matches("tr, li, [role=row]")) ||
    (inner.length > 0 &&
      tidy(inner.map((part) => part.textContent).join("")).replaceAll(" ", "") ===
        tidy(element.textContent).replaceAll(" ", ""));
  const isInside = element.parentElement?.closest(
    "a[href], button, label, [role=button], [role=combobox], [role=tab], [role^=menuitem]",
  );
  return isWrapper || isInside ? undefined : "guess";
}

function nameOf(element: Element): string {
  const { labels, placeholder, innerText, value, type } = element as Partial<HTMLInputElement>;
  const root = element.getRootNode() as Document | ShadowRoot;
  const labelledBy = root.getElementById(element.getAttribute("aria-labelledby")?.split(" ")[0] ?? "");
  const names = [
    element.getAttribute("aria-label"),
    (labelledBy ?? labels?.[0])?.textContent,
    element.localName === "input" && /submit|button/.test(type ?? "") ? value : innerText,
    element.getAttribute("title"),
    placeholder,
    element.querySelector("[aria-label]")?.getAttribute("aria-label"),
    element.querySelector("img")?.alt,
  ];
  return (names.map(tidy).find(Boolean) ?? "").slice(0, 100);
}

function iconOf(element: Element): string {
  const icon = element.querySelector("path, use, img, i, span") ?? element;
  return (["d", "href", "src", "class"].map((name) => icon.getAttribute(name)).find(Boolean) ?? "").slice(0, 120);
}

/** Without landmarks, a side bar is known by its links, and by reading the same on another page. */
function frameOf(element: Element): string | undefined {
  if (element.closest(FRAME)) return "";
  const isSmall = (part: Element): boolean => part.clientWidth * part.clientHeight < innerWidth * innerHeight * 0.4;
  const region = lineageOf(element).findLast(
    (part) => isSmall(part) && part.clientHeight > 0 && !part.querySelector("main, h1"),
  );
  return region && region.querySelectorAll("a[href]").length >= 3
    ? wordingOf(tidy(region.textContent)).slice(0, 300)
    : undefined;
}

export interface Found extends Control {
  element: Element;
  /** Its name is a date, or that of one record among many. */
  isNamedByData: boolean;
}

/** `isWanted` leaves out what has been seen before. */
export function findControls(look: Look, isWanted: (element: Element) => boolean): Found[] {
  const kinds = new Map<Element, Control["kind"]>();
  for (const element of look.keys()) {
    if (
      kinds.size >= MAX_CANDIDATES ||
      !isWanted(element) ||
      (element.closest(PICKER) && !element.matches("[role=combobox]"))
    )
      continue;
    const form = formOf(element);
    const kind = form && submitOf(form, look) === element ? "submit" : kindOf(element, look);
    if (kind && ![PAGING, ENLARGES].some((words) => words.test(nameOf(element)))) kinds.set(element, kind);
  }
  const members = [...kinds.keys()].map((element) => ({
    element,
    sign: wordingOf(nameOf(element)) || iconOf(element),
  }));
  const families = findFamilies(members);
  const counts = new Map<string, number>();
  return members.flatMap(({ element, sign }) => {
    const family = families.get(element);
    if ((family?.place ?? 0) >= (family?.isTable ? 1 : TRIED_OF_A_LIST) || !isReachable(element)) return [];
    const spot = `${sign} ${lineageOf(element)
      .slice(0, 5)
      .map(({ localName }) => localName)
      .join()}`;
    counts.set(spot, (counts.get(spot) ?? 0) + 1);
    const [key, frame] = [`${spot} ${counts.get(spot)}`, frameOf(element)];
    const isDate = DATE.test(nameOf(element));
    const isNamedByData =
      family !== undefined &&
      members.some(
        (other) => families.get(other.element)?.id === family.id && nameOf(other.element) !== nameOf(element),
      );
    return {
      ...describeControl(element),
      element,
      key,
      name:
        family?.isTable && element.closest("th, [role=columnheader]")
          ? "Column"
          : isNamedByData
            ? ""
            : isDate
              ? "Date"
              : nameOf(element),
      kind: kinds.get(element) ?? "guess",
      frameKey: frame === undefined ? undefined : `${key} ${frame}`,
      family: family?.id,
      isInTable: family?.isTable ?? false,
      isNamedByData: isNamedByData || isDate,
    };
  });
}
