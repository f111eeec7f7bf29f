// What the eye and the hand take an element for.
import { contrast } from "../../common/colors.js";
import { excess, heightOf, isSubstantial, widthOf, type Rect } from "./geometry.js";
import { parseColor } from "./parse-color.js";
import type { Part } from "./part.js";
import type { Survey } from "./survey.js";

const CONTROL =
  "a[href], button, select, textarea, summary, input:not([type=hidden]), [role=button], [role=tab], [role=combobox], [role=menuitem], [role=switch]";
const MOVING =
  /carousel|swiper|slick|slide(?!-(in|out|over)|over)|marquee|ticker|splide|glide|embla|scroll|progress|\bps\b|os-viewport/i;
const POPUP =
  "dialog, [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip], [aria-modal=true], :popover-open";
const POPUP_NAME =
  /modal|dialog|popup|popover|popper|dropdown-?(menu|content)|tooltip|toast|snackbar|cookie|consent|backdrop|overlay|mask\b|scrim|offcanvas|preloader|loading|spinner/i;

export function isShown(part: Part): boolean {
  return part.opacity >= 0.3 && isSubstantial(part.rect) && part.style.visibility === "visible";
}

export function isControl(part: Part): boolean {
  return part.element.matches(CONTROL) && isShown(part);
}

export function isImage({ element }: Part): boolean {
  return /^(img|video|canvas|iframe)$/.test(element.localName);
}

/** It has an edge that shows: a border, a shadow, or a ground of its own. */
export function isPainted(part: Part): boolean {
  const { style, display, parent } = part;
  if (display === "inline" || display === "contents" || part.isRoot || !isSubstantial(part.rect)) return false;
  const hasSides =
    style.borderLeftWidth !== "0px" && style.borderRightWidth !== "0px" && parseColor(style.borderLeftColor)[3] > 0;
  const hasShadow = style.boxShadow !== "none" && /[1-9][\d.]*px/.test(style.boxShadow);
  return (
    hasSides || hasShadow || part.hasImage || (parent !== undefined && contrast(part.ground, parent.ground) > 1.02)
  );
}

/** It was put where it is, as a badge or a floating label is. */
export function isPlaced(part: Part): boolean {
  if (part.isOutOfFlow || part.isTransformed) return true;
  const { top, left, marginTop, marginBottom } = part.style;
  const isShifted = part.position === "relative" && (top !== "0px" || left !== "0px");
  return isShifted || Number.parseFloat(marginTop) < -8 || Number.parseFloat(marginBottom) < -8;
}

/** How far negative margins pull it to a side. */
export function pullOf({ style }: Part): number {
  return -Math.min(
    0,
    ...[style.marginLeft, style.marginRight, style.marginTop, style.marginBottom].map(
      (margin) => Number.parseFloat(margin) || 0,
    ),
  );
}

/** Its class says that it moves its content past, as a carousel or a scrollbar's library does. */
export function isNamedMoving({ element }: Part): boolean {
  return MOVING.test(
    `${element.getAttribute("class")} ${element.getAttribute("aria-roledescription")}`.replace(/\S*overflow\S*/g, ""),
  );
}

/** One of a row of equally wide items, of which the next peeks in. */
export function isSlide({ element, rect, display }: Part, bounds: Rect): boolean {
  const neighbour = element.previousElementSibling?.getBoundingClientRect();
  const isBeside =
    neighbour !== undefined && Math.abs(neighbour.top - rect.top) < 2 && Math.abs(neighbour.width - widthOf(rect)) < 2;
  return isBeside && display !== "table-cell" && widthOf(rect) > 80 && excess(rect, bounds).x > 0;
}

/** It is there to lie over the page. Utility classes with a prefix or a value say nothing of that. */
export function isPopup({ element }: Part): boolean {
  const names = `${element.id} ${element.getAttribute("class") ?? ""}`.replace(/\S*[:[]\S*|backdrop-\S+/g, "");
  return element.matches(POPUP) || POPUP_NAME.test(names);
}

const backdrops = new WeakMap<Survey, Part | undefined>();

/** The last thing that lies over the whole screen and is not the app's own shell. */
function backdropOf(survey: Survey): Part | undefined {
  const fillsScreen = ({ rect }: Part): boolean =>
    widthOf(rect) >= innerWidth - 20 && heightOf(rect) >= innerHeight - 2;
  const isOver = (part: Part): boolean =>
    part.element.matches(":modal") ||
    (part.isOutOfFlow &&
      fillsScreen(part) &&
      isShown(part) &&
      part.style.pointerEvents !== "none" &&
      !part.style.zIndex.startsWith("-") &&
      ((part.fill[3] > 0.05 && part.fill[3] < 1) ||
        [...part.lineage()].some((each) => each.isOutOfFlow && isPopup(each))));
  if (!backdrops.has(survey)) backdrops.set(survey, survey.parts.findLast(isOver));
  return backdrops.get(survey);
}

/** A dialog is open, and this is not in it. */
export function isBehindDialog(part: Part, survey: Survey): boolean {
  const lineage = [...part.lineage()];
  if (lineage.some(({ element }) => element.hasAttribute("inert"))) return true;
  const backdrop = backdropOf(survey);
  const isInFront = (each: Part): boolean =>
    each === backdrop ||
    each.element.matches(POPUP) ||
    (each.position === "fixed" && each.parent !== undefined && !each.element.matches("header, nav"));
  return backdrop !== undefined && !lineage.some(isInFront);
}

/** Such as `the button "Save"`. */
export function nameOfBox({ element }: Part): string {
  const text = (
    element.getAttribute("aria-label") ??
    element.getAttribute("alt") ??
    element.getAttribute("placeholder") ??
    (element as HTMLElement).innerText ??
    ""
  )
    .replace(/\s+/g, " ")
    .trim();
  const kind =
    { a: "link", button: "button", img: "image", input: "field", select: "field", textarea: "field" }[
      element.localName
    ] ?? `<${element.localName}>`;
  const letters = Array.from(text.slice(0, 100));
  return text ? `the ${kind} "${letters.slice(0, 30).join("")}${letters.length > 30 ? "…" : ""}"` : `the ${kind}`;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
