import { quote, suspect, type Suspect } from "../browser/survey/describe.js";
import { enclose, excess, intersect, type Rect } from "../browser/survey/geometry.js";
import type { Part } from "../browser/survey/part.js";
import type { Survey } from "../browser/survey/survey.js";
import { isViewportCut, viewportRect } from "../browser/survey/viewport.js";
import type { Check } from "./check.js";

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
  const culprit = box ?? text?.part ?? holder();
  if (!culprit || survey.isExempt(culprit)) return [];
  const what = text ? `the text ${quote(text.value)}` : `the <${culprit.element.localName}>`;
  const message = `The page scrolls sideways by ${overhang} px, because of ${what}.`;
  return [
    {
      ...suspect(culprit, text ? enclose(text.lines) : culprit.rect, message),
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
