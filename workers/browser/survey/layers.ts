// Whether one box is meant to lie over another. That follows from how it behaves, and never from its class.
import { FRAME } from "../../common/landmarks.js";
import { CONTROL, isShown } from "./boxes.js";
import { heightOf, widthOf, type Rect } from "./geometry.js";
import { liesOver } from "./order.js";
import type { Part } from "./part.js";
import type { Survey } from "./survey.js";

const POPUP =
  "dialog, [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip], [aria-modal=true], :popover-open";
const NOTICE = "[role=alert], [role=status], [aria-live], [aria-busy=true]";
const SENTENCE_END = /\p{L}(\p{Sentence_Terminal}\s*$|。)/u;
/** The width of a sentence that has no such end, in ems. A title or a label is shorter, in any script. */
const SENTENCE_EMS = 24;
/** Leaves room for a scrollbar. */
const EDGE_PX = 20;

const backdrops = new WeakMap<Survey, Part[]>();

function isBackdrop(part: Part): boolean {
  const { rect, style, fill, element } = part;
  if (part.isOnTop && element.matches(":modal")) return true;
  if (!part.isOutOfFlow || widthOf(rect) < innerWidth - EDGE_PX || heightOf(rect) < innerHeight - 2) return false;
  if (!isShown(part)) return false;
  return style.pointerEvents === "none"
    ? fill[3] >= 0.3
    : fill[3] > 0.05 || style.backdropFilter !== "none" || element.matches(POPUP) || !!element.querySelector(POPUP);
}

/** Something lies over the whole screen, and this is under it. */
export function isBehindDialog(part: Part, survey: Survey): boolean {
  const found = backdrops.get(survey) ?? survey.parts.filter(isBackdrop);
  backdrops.set(survey, found);
  return (
    found.some((backdrop) => liesOver(backdrop, part) === "yes") ||
    [...part.lineage()].some(({ element }) => element.hasAttribute("inert"))
  );
}

/** It runs along a whole edge of the screen. */
function isBar({ rect }: Part): boolean {
  const spansAcross = rect.left <= 1 && rect.right >= innerWidth - EDGE_PX;
  return (
    spansAcross || (heightOf(rect) >= innerHeight * 0.75 && (rect.left <= 1 || rect.right >= innerWidth - EDGE_PX))
  );
}

/** A toast, or a banner that asks something. The app's own bars, and a floating button, stay for good. */
function isPassing(layer: Part, box: Part, { texts, settings }: Survey): boolean {
  const words = texts.filter(({ part }) => layer.element.contains(part.element) && !part.element.closest(CONTROL));
  if (words.length === 0 || box.element.closest(FRAME)) return false;
  const isWiderThan = (ems: number): boolean =>
    words.some(({ lines, fontSize }) => lines.reduce((sum, line) => sum + widthOf(line), 0) >= ems * fontSize);
  const hasSentence = words.some(({ value }) => SENTENCE_END.test(value)) || isWiderThan(SENTENCE_EMS);
  const asks = hasSentence && layer.element.querySelector("button, [role=button], a:not([href]), [href^='#']") !== null;
  const cameWithFailure = Boolean(settings.forcesFailure) && (hasSentence || isWiderThan(SENTENCE_EMS / 2));
  return (
    asks ||
    cameWithFailure ||
    ![...box.lineage()].some((each) => each.layer === layer && each.fill[3] > 0 && isBar(each))
  );
}

/** It floats over the page on purpose, and can be closed or goes by itself. `branch` starts with the covering box. */
export function isOverlay(branch: Part[], survey: Survey): boolean {
  const floating = branch.filter((part) => part.isOutOfFlow);
  const [box] = branch;
  if (!box || floating.length === 0) return false;
  const isRaised = ({ position, style, element }: Part): boolean =>
    position === "absolute" && /[1-9][\d.]*px/.test(style.boxShadow) && !element.matches("button, a, header, nav");
  return (
    Boolean(survey.settings.hasActed) ||
    branch.some(({ element }) => element.matches(`${POPUP}, ${NOTICE}`)) ||
    floating.some((part) => isRaised(part) || (part.position === "fixed" && isPassing(part, box, survey)))
  );
}

/** The boxes whose scrolling moves the first of a branch, and not the other branch. */
function scrollersOf(own: Part[], theirs: Part[]): Element[] {
  const [part] = own;
  const isPinned = (branch: Part[]): boolean => branch.some((each) => each.layer === each);
  const path = isPinned(theirs) && !isPinned(own) ? [...(part?.lineage() ?? [])] : own;
  const end = path.findIndex(({ position }) => position === "fixed");
  const moving = path
    .slice(0, end < 0 ? undefined : end + 1)
    .filter(({ scrolls }) => scrolls.x || scrolls.y)
    .map(({ element }) => element);
  return path !== own && end < 0 ? [...moving, document.scrollingElement ?? document.documentElement] : moving;
}

/** Whether some scrolling brings this spot of `own` out from under a box of `theirs`, wherever the page is scrolled now. */
export function scrollsClear([own, theirs]: [Part[], Part[]], rect: Rect, box: Rect): boolean {
  const hasRange = (element: Element): boolean =>
    element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
  // The box scrolls, and the spot stays.
  if (scrollersOf(theirs, own).some(hasRange) && !theirs.some((each) => each.layer === each)) return true;
  const elements = scrollersOf(own, theirs);
  const up = elements.reduce((sum, each) => sum + each.scrollHeight - each.clientHeight - each.scrollTop, 0);
  const down = elements.reduce((sum, each) => sum + each.scrollTop, 0);
  const goesSideways = elements.some(
    (each) => each !== document.scrollingElement && each.scrollWidth > each.clientWidth + 1,
  );
  const getsAbove = box.top > heightOf(rect) && rect.bottom - up <= box.top + 2;
  const getsBelow = box.bottom < innerHeight - heightOf(rect) && rect.top + down >= box.bottom - 2;
  // A sticky box has a place of its own in the flow, to which it goes back.
  const isStuck = [...own, ...theirs].some(({ position }) => position === "sticky");
  return goesSideways || (up > 0 && getsAbove) || (down > 0 && getsBelow) || isStuck;
}
