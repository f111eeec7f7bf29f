import { capitalize, faceOf, isControl, isShown, nameOfBox } from "../browser/survey/boxes.js";
import { kindOf, quote, suspect, type Suspect } from "../browser/survey/describe.js";
import { culpritOf } from "../browser/survey/fault.js";
import { enclose, excess, heightOf, intersect, isSubstantial, widthOf, type Rect } from "../browser/survey/geometry.js";
import { isBehindDialog } from "../browser/survey/layers.js";
import type { Part } from "../browser/survey/part.js";
import { isIcon } from "../browser/survey/prose.js";
import { isFolded, isInRow, isScrolledByScript, isSlide, showsEllipsis } from "../browser/survey/put-away.js";
import { fixedAncestorOf, Reach } from "../browser/survey/reach.js";
import type { Survey } from "../browser/survey/survey.js";
import type { Check } from "./check.js";

const TOLERANCE_PX = 6;
/** A box that is narrower or lower than this is closed, or a rail of icons. */
const LEAST_OPENING = { x: 110, y: 18 };
const MAY_SCROLL_SIDEWAYS =
  "table, pre, code, canvas, svg, [role=table], [role=grid], [role=treegrid], [role=row], [role=tablist], .cm-editor, .monaco-editor";

type Axis = "x" | "y";

const sizeOf = (rect: Rect, axis: Axis): number => (axis === "x" ? widthOf(rect) : heightOf(rect));
const shareIn = (rect: Rect, bounds: Rect, axis: Axis): number =>
  Math.max(0, sizeOf(intersect(rect, bounds), axis)) / sizeOf(rect, axis);

/** Whether the page put it out of sight on purpose: off canvas, in a carousel, behind an ellipsis or a fold. */
function isPutAway(part: Part, rect: Rect, bounds: Rect, axis: Axis): boolean {
  const lineage = [...part.lineage()].filter(({ isRoot }) => !isRoot);
  const cutter = lineage.find(
    (each) => each.inner.cutter === each && !each.scrolls[axis] && excess(rect, each.rect)[axis] > 1,
  );
  const fixed = fixedAncestorOf(part);
  const end = cutter ?? fixed;
  const path = end ? lineage.slice(0, lineage.indexOf(end) + 1) : lineage;
  const isOutside = (each: Part): boolean => isSubstantial(each.rect) && shareIn(each.rect, bounds, axis) < 0.3;
  const isMoved = (each: Part): boolean =>
    (each.isTransformed &&
      each !== fixed &&
      each !== cutter &&
      !each.element.matches("dialog, [role=dialog], [role=menu]")) ||
    ((each.isOutOfFlow || each.isTransformed || /-\d\d/.test(each.style.margin)) &&
      isOutside(each) &&
      (each !== part || shareIn(rect, bounds, axis) === 0));
  const signalsMore = ({ style, element }: Part): boolean =>
    style.webkitLineClamp !== "none" ||
    style.maskImage !== "none" ||
    element.getAnimations().length > 0 ||
    style.animationIterationCount === "infinite" ||
    element.matches("[aria-hidden=true], [role=progressbar]");
  if (axis === "x" && showsEllipsis(part)) return true;
  if (path.some((each) => isMoved(each) || signalsMore(each) || isSlide(each, bounds))) return true;
  if (sizeOf(bounds, axis) < LEAST_OPENING[axis] || sizeOf(bounds, axis === "x" ? "y" : "x") < LEAST_OPENING.y)
    return true;
  if (!cutter) return false;
  // A box of a set height may be a preview, or one row of wrapped items. One that fills the screen or a dialog is not.
  const isPreview =
    axis === "y" &&
    (isFolded(cutter) || (shareIn(rect, bounds, axis) === 0 && heightOf(cutter.rect) < innerHeight * 0.6 && !fixed));
  return isPreview || isScrolledByScript(cutter);
}

function findLoss(
  part: Part,
  rect: Rect,
  bounds: Rect,
  least: number,
  survey: Survey,
): { axis: Axis; by: number } | undefined {
  const over = excess(rect, bounds);
  const axis = (["x", "y"] as const).find(
    (each) => over[each] > TOLERANCE_PX && 1 - shareIn(rect, bounds, each) >= least,
  );
  if (!axis || survey.isExempt(part) || isBehindDialog(part, survey)) return undefined;
  const other = axis === "x" ? "y" : "x";
  const isAlsoGone = shareIn(rect, bounds, other) === 0;
  if (isPutAway(part, rect, bounds, axis) || (isAlsoGone && isPutAway(part, rect, bounds, other))) return undefined;
  return { axis, by: Math.round(over[axis]) };
}

function describeLoss(
  part: Part,
  name: string,
  rect: Rect,
  bounds: Rect,
  { axis, by }: { axis: Axis; by: number },
  survey: Survey,
): Suspect {
  const cutter = [...part.lineage()].find(
    (each) => each !== part && each.inner.cutter === each && !each.scrolls[axis] && excess(rect, each.rect)[axis] > 1,
  );
  const edge = cutter ? `the <${cutter.element.localName}> around it` : "the screen";
  const what =
    shareIn(rect, bounds, axis) === 0 ? `lies outside ${edge}` : `is cut off by ${by} px at the edge of ${edge}`;
  // Whatever one box loses is one defect.
  const holder = cutter ?? fixedAncestorOf(part) ?? part;
  const culprit = axis === "x" ? culpritOf(part, bounds, survey) : undefined;
  const pusher = culprit?.part === part ? undefined : culprit;
  const message = `${name} ${what}${pusher ? `, because of ${pusher.name}` : ""}, and no scrolling reaches it.`;
  return { ...suspect(pusher?.part ?? part, rect, message, `${axis} ${kindOf(holder)}`), size: by };
}

function findCutBoxes(survey: Survey, reach: Reach): Suspect[] {
  return survey.parts.flatMap((part) => {
    const isPicture = part.element.matches("img[alt]:not([alt=''])") && !part.isOutOfFlow;
    if (!isSubstantial(part.rect) || !(isPicture ? isShown(part) : isControl(part))) return [];
    const bounds = reach.of(part);
    // A picture is often cropped by its frame, and a link that is a whole row may lose its empty end.
    const { cutter } = part.outer;
    if (isPicture && cutter && !cutter.scrolls.y && cutter.element.querySelectorAll("*").length < 12) return [];
    const isLink = part.element.localName === "a" && (part.display === "inline" || widthOf(part.rect) > 200);
    const loss = findLoss(part, part.rect, bounds, isLink ? 0.8 : isPicture ? 0.15 : 0.12, survey);
    const face = loss && !isPicture ? faceOf(part) : part.rect;
    const isSeen = loss && (!isSubstantial(face) || excess(face, bounds)[loss.axis] > 1);
    return isSeen ? describeLoss(part, capitalize(nameOfBox(part)), part.rect, bounds, loss, survey) : [];
  });
}

/** A text that a box of its own cuts short is `text-overflow`'s. */
function findCutTexts(survey: Survey, reach: Reach): Suspect[] {
  return survey.unclippedTexts.flatMap((text) => {
    const { part } = text;
    const rect = enclose(text.lines);
    const bounds = reach.inside(part);
    const { x, y } = excess(rect, bounds);
    if (
      Math.max(x, y) <= TOLERANCE_PX ||
      text.isField ||
      part.isRotated ||
      part.element instanceof SVGElement ||
      text.color[3] === 0
    )
      return [];
    const isWhollyGone = !isSubstantial(intersect(rect, bounds));
    const own = excess(rect, part.inner.cut);
    const isCutByScreen =
      Math.max(own.x, own.y) <= 1 &&
      (fixedAncestorOf(part) !== undefined || rect.left < survey.page.left || rect.top < survey.page.top);
    const isIndented = Number.parseFloat(part.style.textIndent) < -100;
    if ((!isWhollyGone && !isCutByScreen) || isIndented || isIcon(text) || (isWhollyGone && part.inner.cutter === part))
      return [];
    const loss = findLoss(part, rect, bounds, 0.05, survey);
    return loss ? describeLoss(part, quote(text.value), rect, bounds, loss, survey) : [];
  });
}

/** A wrapper that rounds a table's corners stands for the table. */
function mayScrollSideways({ element, rect }: Part): boolean {
  const inner = element.querySelector(MAY_SCROLL_SIDEWAYS)?.getBoundingClientRect();
  return (
    element.matches(MAY_SCROLL_SIDEWAYS) ||
    (inner !== undefined && Math.abs(inner.width - widthOf(rect)) <= TOLERANCE_PX)
  );
}

/** A box that scrolls down may scroll sideways too, whether or not anybody meant that. */
function findSidewaysLists(survey: Survey): Suspect[] {
  return survey.parts.flatMap((list) => {
    if (!list.scrolls.x || !list.scrolls.y) return [];
    const { element, rect } = list;
    const by = element.scrollWidth - element.clientWidth;
    const goesDown =
      element.scrollHeight > element.clientHeight + 20 ||
      (heightOf(rect) > innerHeight * 0.7 && widthOf(rect) > innerWidth * 0.5);
    if (
      by <= TOLERANCE_PX ||
      !goesDown ||
      widthOf(rect) < LEAST_OPENING.x ||
      !isShown(list) ||
      !isSubstantial(intersect(rect, survey.page))
    )
      return [];
    if (survey.isExempt(list) || element.closest(`${MAY_SCROLL_SIDEWAYS}, textarea`) || isBehindDialog(list, survey))
      return [];
    // A pane of bare boxes is no list.
    if (!element.textContent?.trim() && !element.querySelector(":not(div)")) return [];
    const wide = survey.parts.filter(
      (part) => part.outer.cutter === list && isSubstantial(part.rect) && excess(part.rect, rect).x > TOLERANCE_PX,
    );
    const [first] = wide;
    const isData = (part: Part): boolean => mayScrollSideways(part) && excess(part.rect, rect).x > by / 2;
    // Columns side by side, as a board has.
    const isColumn = (part: Part): boolean =>
      isInRow(part, rect) &&
      heightOf(part.rect) > 60 &&
      part.parent?.style.flexWrap !== "wrap" &&
      widthOf(part.rect) >= 200;
    if (!first || wide.some((part) => isData(part) || isColumn(part)) || element.querySelector(":scope > pre"))
      return [];
    const culprit = wide.find(({ rect: own }) => excess(own, rect).x >= by - 40) ?? first;
    const gravity = by <= TOLERANCE_PX * 2 ? "slight" : "spoils a corner";
    const message = `The <${element.localName}> that scrolls down also scrolls sideways by ${by} px, because of ${nameOfBox(culprit)}.`;
    return { ...suspect(culprit, culprit.rect, message, `sideways ${kindOf(list)}`), size: by, gravity };
  });
}

function findOutOfReach(survey: Survey): Suspect[] {
  const reach = new Reach(survey);
  return [...findCutBoxes(survey, reach), ...findCutTexts(survey, reach), ...findSidewaysLists(survey)];
}

export const outOfReach: Check<"out-of-reach"> = {
  id: "out-of-reach",
  firesWhen:
    "A control, text or image is cut off where no scrolling reaches it, or a list that scrolls down also scrolls sideways.",
  defaultLevel: "warn",
  rank: 62,
  gravity: "loses content",
  isOneCausePer: "style",
  layoutDepth: 3,
  dependsOnWidth: true,
  blames: "size",
  inPage: findOutOfReach,
};
