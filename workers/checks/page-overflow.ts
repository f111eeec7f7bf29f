import { quote, suspect, type Suspect } from "../browser/survey/describe.js";
import { culpritOf } from "../browser/survey/fault.js";
import { enclose, excess, intersect, type Rect } from "../browser/survey/geometry.js";
import type { Part } from "../browser/survey/part.js";
import type { Survey } from "../browser/survey/survey.js";
import { isViewportCut, viewportRect } from "../browser/survey/viewport.js";
import type { Check } from "./check.js";

/** It hides nothing, and shows only as a wobble. */
const SLIGHT_PX = 8;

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
  const message = `The page scrolls sideways by ${overhang} px, because of ${culprit.name}.`;
  return [
    {
      ...suspect(culprit.part, box ? enclose([box.rect, culprit.rect]) : culprit.rect, message),
      gravity: overhang <= SLIGHT_PX ? "slight" : undefined,
      size: overhang,
      isSlight: overhang <= 2,
    },
  ];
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
