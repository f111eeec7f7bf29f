// What a step has brought onto the screen.
import type { Control } from "../../../src/protocol/control.js";
import type { Change } from "../../../src/protocol/explore.js";
import { isBusyText } from "../../../src/shared/busy-text.js";
import { FRAME } from "../../common/landmarks.js";
import { lineageOf } from "../runtime/reach.js";
import { formOf } from "./forms.js";
import { FIELD, ICON_BUTTON, shapeOf, textsAdded, tidy, type Look } from "./look.js";

const DIALOG = "dialog, [role=dialog], [role=alertdialog]";
const POPUP = `${DIALOG}, [role=menu], [role=listbox], :popover-open, [role=tooltip][class*=popover]`;
const TOOLTIP =
  "[role=tooltip]:not([class*=popover]), [class*=tooltip i]:not([class*=trigger i], [class*=has- i]), [data-slot*=tooltip-content]";
const TOAST =
  "[role=status], [role=alert], [class*=toast i], [class*=snackbar i], [data-sonner-toaster], [aria-label*=notification i]:is(section, [role=region])";
const PRESSABLE = `a, button, li, [role=button], [role^=menuitem], [role=option], ${FIELD}`;
/** What has things to press is no tooltip, whatever its role. */
const TIP = `:is(${TOOLTIP}):not(:has(a[href], button, li, ${FIELD}))`;
const LABEL = "label, legend, th, dt, button, [role^=menuitem], [role=option]";
const INVALID =
  "[aria-invalid=true], [class*=invalid i]:not([class*='invalid:']), [class*=error i], [class*=danger i], [role=alert]";
const SIDE_BAR = `[role=menubar], ${FRAME}`;
const MAX_LISTED = 200;

export interface Pressed {
  element: Element;
  kind: Control["kind"];
  before: Look;
  /** Every element that the document had, shown or not. */
  existed: WeakSet<Element>;
  /** The browser has refused to submit its form, and says so in a bubble of its own. */
  isRefused: boolean;
}

function floats(element: Element): boolean {
  return /fixed|absolute/.test(getComputedStyle(element).position);
}

/** The outermost new element that floats over the page and holds something new. What comes in place of other content does not float. */
function findOverlay(appeared: Element[], added: Element[], isInPlace: boolean): Element | undefined {
  const holders = new Set(added.flatMap(lineageOf));
  const floating = appeared.filter(
    (element) =>
      holders.has(element) &&
      (element.matches(DIALOG) ||
        floats(element) ||
        (element.matches(POPUP) &&
          lineageOf(element)
            .slice(0, 4)
            .some((part) => floats(part) && appeared.includes(part)))),
  );
  // A short text with nothing to press is a tooltip, whatever it is called.
  const isMoreThanTip = (element: Element): boolean =>
    element.querySelector(PRESSABLE) !== null || element.getBoundingClientRect().height > 60;
  return (
    floating.find((element) => element.matches(POPUP)) ??
    floating.filter((element) => !isInPlace || getComputedStyle(element).position === "fixed").find(isMoreThanTip)
  );
}

function isDialog(overlay: Element, { element }: Pressed): boolean {
  const { width, height } = overlay.getBoundingClientRect();
  const isLarge = height > innerHeight * 0.9 || width > innerWidth * 0.9;
  if (overlay.matches("[role=menu], [role=listbox]") || element.matches("[role=combobox]")) return false;
  return isLarge || overlay.matches(`${DIALOG}, [class*=modal i], [class*=dialog i]`);
}

/** Sorting, paging and refreshing change a list's texts, and bring no new kind of thing. */
function isPanel({ element, kind, before, existed }: Pressed, now: Look, added: Element[]): boolean {
  const inFlow = added.filter(
    (part) => !lineageOf(part).some((each) => !before.has(each) && now.has(each) && floats(each)),
  );
  if (inFlow.length === 0) return false;
  if (kind === "opener") return true;
  const known = new Set([...before.keys()].map(shapeOf));
  const isNewKind = (part: Element): boolean =>
    lineageOf(part).some((each) => now.has(each) && !before.has(each) && !known.has(shapeOf(each)));
  const wasHidden = (part: Element): boolean => existed.has(part) && !before.has(part);
  const isInList = (part: Element): boolean =>
    part.closest("tr, [role=row]") !== null &&
    part.closest("tr, [role=row]") !== element.closest("tr, [role=row]")?.nextElementSibling;
  const isOnlyAdded = textsAdded(before, now).every(
    (part) => element.contains(part) || (!part.isConnected && !element.isConnected),
  );
  return (
    inFlow.some((part) => part.matches(FIELD) || (!isInList(part) && (wasHidden(part) || isOnlyAdded))) ||
    inFlow.filter(isNewKind).length > 1
  );
}

function edgesOf(element: Element | undefined): string {
  const { top = 0, right = 0, bottom = 0, left = 0 } = element?.getBoundingClientRect() ?? {};
  return [top, innerWidth - right, innerHeight - bottom, left].map((gap) => Number(gap < 2)).join("");
}

function describe(kind: Change["kind"], elements: Element[], now: Look): Change {
  const listOf = (texts: (string | undefined)[]): string[] =>
    [...new Set(texts.filter(Boolean) as string[])].slice(0, MAX_LISTED);
  const texts = elements.filter((element) => now.get(element));
  // Many side bars lead to their pages by script. One with fields is a filter.
  const isInSideBar = kind === "panel" && !elements.some((element) => element.matches(FIELD));
  const link = isInSideBar ? `a, ${SIDE_BAR}` : "a";
  return {
    kind,
    isLinks: texts.length > 0 && texts.filter((element) => element.closest(link)).length >= texts.length * 0.7,
    edges: kind === "dialog" ? edgesOf(elements[0]) : "",
    title: tidy(elements.find((element) => element.matches("h1, h2, h3, h4, h5, [role=heading]"))?.textContent).slice(
      0,
      100,
    ),
    texts: listOf(elements.map((element) => now.get(element))),
    labels: listOf(
      elements.filter((element) => element.closest(LABEL) ?? element.matches(FIELD)).map((element) => now.get(element)),
    ),
    parts: listOf(elements.map((element) => `${shapeOf(element.parentElement)}>${shapeOf(element)}`)),
  };
}

export function describeChange(pressed: Pressed, now: Look): Change | undefined {
  const { element, kind, before, isRefused } = pressed;
  const isNew =
    (selector: string) =>
    (part: Element): boolean =>
      lineageOf(part).some(
        (each) => !before.has(each) && each.matches(selector) && (selector !== TOAST || !part.closest(POPUP)),
      );
  const told = textsAdded(now, before).filter(
    (part) =>
      !isNew(TIP)(part) &&
      !isBusyText(now.get(part) ?? "") &&
      !(
        element.contains(part) &&
        getComputedStyle(part).position === "static" &&
        lineageOf(part).every((each) => before.has(each) || !floats(each))
      ),
  );
  const added = told.filter((part) => !isNew(TOAST)(part));
  const appeared = [...now.keys()].filter((part) => !before.has(part));
  const inside = (root: Element): Element[] => [...now.keys()].filter((part) => lineageOf(part).includes(root));
  // A page that has been replaced has side bars of its own, which lie over nothing.
  const isReplaced =
    !element.isConnected && textsAdded(before, now).length > [...before.values()].filter(Boolean).length / 2;
  const overlay =
    kind === "tab" || isReplaced ? undefined : findOverlay(appeared, added, textsAdded(before, now).length > 10);
  const form = formOf(element) ?? element.parentElement?.parentElement;
  const isMarked = told.some((part) => part.closest(INVALID));
  const hasFields = form?.isConnected && form.querySelector(FIELD) !== null;
  const isInvalid =
    kind === "submit"
      ? isRefused || told.length > 0 || form?.querySelector("[aria-invalid=true]")
      : isMarked && hasFields && !told.some((part) => part.matches(FIELD));
  if (overlay && (kind !== "submit" || overlay.matches(DIALOG)))
    return describe(isDialog(overlay, pressed) ? "dialog" : "menu", inside(overlay), now);
  if (form?.isConnected && now.has(element) && isInvalid) return describe("invalid", [...inside(form), ...told], now);
  if (kind === "tab") return added.length > 0 ? describe("tab", added, now) : undefined;
  return kind !== "submit" &&
    isPanel(
      pressed,
      now,
      added.filter((part) => now.get(part) !== ICON_BUTTON),
    )
    ? describe("panel", added, now)
    : undefined;
}
