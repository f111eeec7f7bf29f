import { isShown } from "../browser/survey/boxes.js";
import { quote, suspect, type Suspect } from "../browser/survey/describe.js";
import { culpritOf, type Culprit } from "../browser/survey/fault.js";
import { enclose, excess, intersect, type Rect } from "../browser/survey/geometry.js";
import type { Part } from "../browser/survey/part.js";
import type { Survey } from "../browser/survey/survey.js";
import { isViewportCut, viewportRect } from "../browser/survey/viewport.js";
import type { Check } from "./check.js";

/** It hides nothing, and shows only as a wobble. */
const SLIGHT_PX = 8;
const MAX_OTHERS = 20;

/** Boxes above or below the widest one that are too wide as well, and would be left once it is mended. */
function narrowerCauses(survey: Survey, widest: Rect, viewport: Rect): Part[] {
  const taken = [widest];
  return survey.parts.filter((part) => {
    const rect = intersect(part.rect, part.outer.view);
    const isTooWide =
      excess(intersect(rect, survey.page), viewport).x > SLIGHT_PX && isShown(part) && !part.isOutOfFlow;
    if (!isTooWide || taken.length > MAX_OTHERS || part.layer?.position === "fixed" || survey.isExempt(part))
      return false;
    // What stands beside a box that is too wide was only pushed out by it.
    return taken.every(({ top, bottom }) => rect.top >= bottom - 1 || rect.bottom <= top + 1) && taken.push(rect) > 0;
  });
}

function findOverhang(survey: Survey): Suspect[] {
  const viewport = viewportRect();
  const overhang = Math.round(excess(survey.page, viewport).x);
  if (overhang < 1 || isViewportCut()) return [];
  const least = Math.max(0.5, overhang - 2);

  const reachesEdge = (part: Part, rect: Rect, bounds: Rect): boolean =>
    part.layer?.position !== "fixed" &&
    rect.bottom > rect.top &&
    excess(intersect(intersect(rect, bounds), survey.page), viewport).x >= least;
  // Document order, so the outermost element that reaches the edge is the one named.
  const box = survey.parts.find((part) => part.parent && reachesEdge(part, part.rect, part.outer.view));
  const text = box
    ? undefined
    : survey.texts.find(({ part, lines }) => reachesEdge(part, enclose(lines), part.inner.view));
  // A margin or a pseudo-element has no box of its own, and shows only in what holds it.
  const holder = (): Part | undefined =>
    survey.parts.findLast(({ element, inner }) => !inner.cutter && element.scrollWidth - element.clientWidth >= least);
  const reaching = box ?? text?.part ?? holder();
  if (!reaching || survey.isExempt(reaching)) return [];
  const culprit = (box && culpritOf(box, viewport, survey)) ?? {
    part: reaching,
    name: text ? `the text ${quote(text.value)}` : `the <${reaching.element.localName}>`,
    rect: text ? enclose(text.lines) : reaching.rect,
  };
  const widest = box ? enclose([box.rect, culprit.rect]) : culprit.rect;
  const tell = ({ part, name }: Culprit, rect: Rect, by: number): Suspect => ({
    ...suspect(part, rect, `The page scrolls sideways by ${by} px, because of ${name}.`),
    gravity: by <= SLIGHT_PX ? "slight" : undefined,
    size: by,
    isSlight: by <= 2,
  });
  const others = narrowerCauses(survey, enclose([widest, reaching.rect]), viewport).map((other) => {
    const own = culpritOf(other, viewport, survey) ?? {
      part: other,
      name: `the <${other.element.localName}>`,
      rect: other.rect,
    };
    return tell(own, other.rect, Math.round(excess(other.rect, viewport).x));
  });
  const first = tell(culprit, widest, overhang);
  return [first, ...others.filter(({ cause }) => cause !== first.cause)];
}

export const pageOverflow: Check<"page-overflow"> = {
  id: "page-overflow",
  firesWhen: "The page scrolls sideways.",
  defaultLevel: "warn",
  rank: 60,
  isOneCausePer: "style",
  layoutDepth: 6,
  followsWhatEndsAtItsEdge: true,
  dependsOnWidth: true,
  isForWholePages: true,
  blames: "size",
  inPage: findOverhang,
};
