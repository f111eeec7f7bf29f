import { hasPaintedPseudo, isCovered } from "../browser/survey/cover.js";
import { kindOf, quote, suspect, toBox, type Suspect } from "../browser/survey/describe.js";
import { enclose, excess, heightOf, intersect, isSubstantial, widthOf, type Rect } from "../browser/survey/geometry.js";
import type { Part } from "../browser/survey/part.js";
import { isIcon } from "../browser/survey/prose.js";
import type { Survey, Text } from "../browser/survey/survey.js";
import { isViewportCut, viewportRect } from "../browser/survey/viewport.js";
import { contrast } from "../common/colors.js";
import type { Check } from "./check.js";
import { ifPainted } from "./if-painted.js";

const TOLERANCE_PX = 3;
const MOVING = /carousel|swiper|slick|slide|marquee|ticker|splide|glide|embla|scroll|progress|\bps\b|os-viewport/i;

interface Fault {
  holder: Part;
  message: string;
}

/** Whether the eye takes this element for a box that holds its content. */
function isHolder(part: Part): boolean {
  const { style, display, parent } = part;
  if (display === "inline" || display === "contents" || part.isRoot || !isSubstantial(part.rect)) return false;
  if (display === "table-cell" || part.element.localName === "button" || style.boxShadow !== "none") return true;
  const hasSides = style.borderLeftWidth !== "0px" && style.borderRightWidth !== "0px";
  return hasSides || part.hasImage || (parent !== undefined && contrast(part.ground, parent.ground) > 1.02);
}

/** It was put where it is, as a badge or a floating label is. */
function isPlaced(part: Part): boolean {
  if (part.isOutOfFlow || part.isTransformed) return true;
  const { top, left, marginTop, marginBottom } = part.style;
  const isShifted = part.position === "relative" && (top !== "0px" || left !== "0px");
  return isShifted || Number.parseFloat(marginTop) < -8 || Number.parseFloat(marginBottom) < -8;
}

function spill(text: Text, survey: Survey, holders: Map<Part, boolean>): Fault | undefined {
  const extent = enclose(text.shown);
  for (const part of text.part.lineage()) {
    const { x, y } = excess(extent, part.rect);
    if (part.scrolls.x || part.scrolls.y) return undefined;
    if (x > TOLERANCE_PX || y > TOLERANCE_PX) {
      const holds = holders.get(part) ?? isHolder(part);
      holders.set(part, holds);
      // A section as large as the window is the page's own ground.
      const by = Math.max(
        widthOf(part.rect) < widthOf(survey.picture) - 1 ? x : 0,
        heightOf(part.rect) < innerHeight * 0.8 && y > text.fontSize * 0.4 ? y : 0,
      );
      if (holds && by > TOLERANCE_PX) {
        const path = [...text.part.lineage()];
        if (path.slice(0, path.indexOf(part)).some(isPlaced)) return undefined;
        return {
          holder: part,
          message: `${quote(text.value)} is painted ${Math.round(by)} px outside the <${part.element.localName}> that holds it.`,
        };
      }
    }
    if (part.isOutOfFlow) return undefined;
  }
  return undefined;
}

/** One of a row of equally wide items, of which the next peeks in. */
function isSlide({ element, rect, display }: Part, bounds: Rect): boolean {
  const neighbour = element.previousElementSibling?.getBoundingClientRect();
  const isBeside =
    neighbour !== undefined && Math.abs(neighbour.top - rect.top) < 2 && Math.abs(neighbour.width - widthOf(rect)) < 2;
  return isBeside && display !== "table-cell" && widthOf(rect) > 80 && excess(rect, bounds).x > 0;
}

function isMeantCut(path: Part[], cutter: Part, bounds: Rect, isSideways: boolean): boolean {
  const signalsMore = ({ style, display, element }: Part): boolean =>
    (isSideways && style.textOverflow !== "clip" && style.overflowX !== "visible" && !/flex|grid/.test(display)) ||
    style.webkitLineClamp !== "none" ||
    style.maskImage !== "none" ||
    style.animationName !== "none" ||
    MOVING.test(
      `${element.getAttribute("class")} ${element.getAttribute("aria-roledescription")}`.replace(/\S*overflow\S*/g, ""),
    );
  if (
    path.some(signalsMore) ||
    signalsMore(cutter) ||
    path.some((part) => part !== cutter && (part.isTransformed || isSlide(part, bounds)))
  )
    return true;
  if (cutter.element.scrollLeft > 0 || cutter.element.scrollTop > 0) return true;
  if (isSideways) return false;
  // A collapsed text has a fade, or a control that opens it.
  const around = [cutter.element.nextElementSibling, cutter.element.lastElementChild];
  const opens = (element: Element | null): boolean =>
    element !== null &&
    (element.matches("[aria-expanded]") ||
      /^.{0,12}\b(more|expand|show all)\b.{0,12}$/i.test(element.textContent?.trim() ?? "") ||
      getComputedStyle(element).backgroundImage.includes("gradient"));
  return hasPaintedPseudo(cutter) || around.some(opens) || heightOf(cutter.rect) >= innerHeight * 0.8;
}

function cutOff(text: Text, viewport: Rect | undefined): Fault | undefined {
  const { inner } = text.part;
  const isCutByWindow = viewport !== undefined && !inner.cutter;
  const bounds = isCutByWindow ? viewport : inner.cut;
  const extent = enclose(text.lines);
  const { x, y } = excess(extent, bounds);
  const isSideways = x > TOLERANCE_PX;
  if ((!isSideways && y < text.fontSize * 0.3) || !isSubstantial(intersect(extent, bounds))) return undefined;
  const path = [...text.part.lineage()];
  const end = path.findIndex(
    (part) => part.inner.cutter === part && excess(extent, part.rect)[isSideways ? "x" : "y"] > 0,
  );
  const cutter = path.at(end);
  if (
    !cutter ||
    isMeantCut(end < 0 ? path.filter((part) => !part.isRoot) : path.slice(0, end + 1), cutter, bounds, isSideways)
  )
    return undefined;
  return {
    holder: cutter,
    message: `${quote(text.value)} is cut off by ${Math.round(isSideways ? x : y)} px, with no ellipsis.`,
  };
}

function findOverflows(survey: Survey): Suspect[] {
  const holders = new Map<Part, boolean>();
  const viewport = isViewportCut() ? viewportRect() : undefined;
  const found = survey.texts.flatMap((text) => {
    const { part, pictured } = text;
    if (
      text.isField ||
      part.isRotated ||
      part.element instanceof SVGElement ||
      text.color[3] === 0 ||
      survey.isExempt(part)
    )
      return [];
    const fault = spill(text, survey, holders) ?? cutOff(text, viewport);
    if (!fault || isIcon(text)) return [];
    // Judged inside the holder, since the part that sticks out often runs under a neighbour.
    const inside = pictured.map((line) => intersect(line, fault.holder.rect)).find(isSubstantial) ?? pictured[0];
    return inside && isCovered(inside, part, survey) ? [] : { text, ...fault };
  });
  return found.map(({ text, holder, message }) => ({
    ...suspect(text.part, enclose(text.shown), message, kindOf(holder)),
    ink: text.pictured.length > 0 ? { box: toBox(enclose(text.pictured)) } : undefined,
  }));
}

export const textOverflow: Check<"text-overflow"> = {
  id: "text-overflow",
  firesWhen: "Text is painted outside its card, cell or button, or is cut off with no ellipsis.",
  defaultLevel: "warn",
  rank: 70,
  looksIntoFrames: true,
  inPage: findOverflows,
  confirm: ifPainted,
};
