import {
  capitalize,
  isControl,
  isImage,
  isPainted,
  isPlaced,
  isShown,
  nameOfBox,
  pullOf,
} from "../browser/survey/boxes.js";
import { kindOf, suspect, toBox, type Suspect } from "../browser/survey/describe.js";
import { culpritOf } from "../browser/survey/fault.js";
import { excess, heightOf, intersect, isSubstantial, widthOf, type Rect } from "../browser/survey/geometry.js";
import { isBehindDialog } from "../browser/survey/layers.js";
import type { Part } from "../browser/survey/part.js";
import type { Survey } from "../browser/survey/survey.js";
import type { Check } from "./check.js";
import { ifPainted } from "./if-painted.js";

const TOLERANCE_PX = 4;
const SLIGHT_PX = 8;

/** The strip of `inner` beyond one edge of `outer`, with a little of the ground past it. */
function stripBeyond({ left, top, right, bottom }: Rect, outer: Rect, isSideways: boolean): Rect {
  if (isSideways)
    return right > outer.right + TOLERANCE_PX
      ? { top, bottom, left: outer.right + 1, right: right + 2 }
      : { top, bottom, left: left - 2, right: outer.left - 1 };
  return bottom > outer.bottom + TOLERANCE_PX
    ? { left, right, top: outer.bottom + 1, bottom: bottom + 2 }
    : { left, right, top: top - 2, bottom: outer.top - 1 };
}

function findHolder(
  part: Part,
  shown: Rect,
  survey: Survey,
): { holder: Part; by: number; isSideways: boolean } | undefined {
  let slack = TOLERANCE_PX;
  for (let inner = part; inner.parent && !isPlaced(inner) && inner.position !== "sticky"; inner = inner.parent) {
    const holder = inner.parent;
    const { x, y } = excess(shown, holder.rect);
    if (holder.inner.cutter === holder) return undefined;
    if (Math.max(x, y) <= slack) continue;
    slack += pullOf(inner);
    if (
      !isPainted(holder) ||
      holder.element.matches("tr, tbody, thead, [role=progressbar]") ||
      Math.min(widthOf(holder.rect), heightOf(holder.rect)) < 16
    )
      continue;
    // A section as large as the window is the page's own ground.
    const isSideways = x > slack && widthOf(holder.rect) < widthOf(survey.picture) - 1;
    if (isSideways || (y > slack + 2 && heightOf(holder.rect) < innerHeight * 0.8))
      return { holder, by: Math.round(isSideways ? x : y), isSideways };
  }
  return undefined;
}

function findOverflowingBoxes(survey: Survey): Suspect[] {
  const named = new Set<Part | undefined>();
  return survey.parts.flatMap((part) => {
    // What is in a box that sticks out goes with it.
    if (named.has(part.parent)) return named.add(part) && [];
    const shown = intersect(part.rect, part.outer.cut);
    const fault = isSubstantial(shown) && findHolder(part, shown, survey);
    if (!fault || part.isRotated || !isShown(part) || survey.isExempt(part)) return [];
    const isField = isControl(part) && part.element.matches("input, select, textarea");
    if (
      !(isImage(part) || isField || isPainted(part)) ||
      !isSubstantial(intersect(shown, survey.page)) ||
      isBehindDialog(part, survey)
    )
      return [];
    named.add(part);
    const { holder, by, isSideways } = fault;
    const strip = intersect(intersect(stripBeyond(shown, holder.rect, isSideways), part.outer.view), survey.picture);
    const culprit = isSideways ? culpritOf(part, holder.rect, survey) : undefined;
    const message = `${capitalize(nameOfBox(part))} sticks ${by} px out of the <${holder.element.localName}> that holds it${culprit ? `, because of ${culprit.name}` : ""}.`;
    return {
      ...suspect(culprit?.part ?? part, shown, message, kindOf(holder)),
      gravity: by <= SLIGHT_PX ? "slight" : undefined,
      size: by,
      ink: isSubstantial(strip) ? { box: toBox(strip) } : undefined,
    };
  });
}

export const boxOverflow: Check<"box-overflow"> = {
  id: "box-overflow",
  firesWhen: "A control, image or panel sticks out of the painted box that holds it.",
  defaultLevel: "warn",
  rank: 66,
  isOneCausePer: "style",
  layoutDepth: 2,
  looksIntoFrames: true,
  dependsOnWidth: true,
  blames: "size",
  inPage: findOverflowingBoxes,
  confirm: ifPainted,
};
