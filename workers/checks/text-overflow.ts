import type { Gravity } from "../../src/report/gravity.js";
import { isPainted, isPlaced } from "../browser/survey/boxes.js";
import { kindOf, quote, suspect, toBox, type Suspect } from "../browser/survey/describe.js";
import { enclose, excess, heightOf, intersect, isSubstantial, widthOf, type Rect } from "../browser/survey/geometry.js";
import type { Part } from "../browser/survey/part.js";
import { isIcon } from "../browser/survey/prose.js";
import { isFolded, isScrolledByScript, isSlide, showsEllipsis } from "../browser/survey/put-away.js";
import { ifSeen } from "../browser/survey/sight.js";
import type { Survey, Text } from "../browser/survey/survey.js";
import { isViewportCut, viewportRect } from "../browser/survey/viewport.js";
import { unstretched } from "../common/stretch.js";
import type { Check } from "./check.js";
import { ifPainted } from "./if-painted.js";

const TOLERANCE_PX = 3;

interface Fault {
  holder: Part;
  message: string;
  size?: number;
  gravity?: Gravity | undefined;
}

/** Whether the eye takes this element for a box that holds its content. */
function isHolder(part: Part): boolean {
  const isCellOrButton =
    part.display === "table-cell" || (part.element.localName === "button" && part.display !== "contents");
  return (isCellOrButton && isSubstantial(part.rect)) || isPainted(part);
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
          size: by,
          gravity: by <= text.fontSize / 2 ? "slight" : undefined,
          message: `${quote(text.value)} is painted ${Math.round(by)} px outside the <${part.element.localName}> that holds it.`,
        };
      }
    }
    if (part.isOutOfFlow) return undefined;
  }
  return undefined;
}

function isMeantCut(path: Part[], cutter: Part, bounds: Rect, isSideways: boolean): boolean {
  const signalsMore = (part: Part): boolean =>
    part.style.webkitLineClamp !== "none" ||
    part.style.maskImage !== "none" ||
    part.style.animationIterationCount === "infinite" ||
    part.element.matches("[role=progressbar]");
  if (
    (isSideways && path[0] && showsEllipsis(path[0])) ||
    path.some(signalsMore) ||
    signalsMore(cutter) ||
    path.some((part) => part !== cutter && (part.isTransformed || isSlide(part, bounds)))
  )
    return true;
  if (isScrolledByScript(cutter)) return true;
  if (isSideways) return false;
  return isFolded(cutter) || heightOf(cutter.rect) >= innerHeight * 0.8;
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
    size: isSideways ? x : y,
    gravity: (isSideways ? x : y) <= text.fontSize * 0.4 ? "slight" : "loses content",
    message: `${quote(text.value)} is cut off by ${Math.round(isSideways ? x : y)} px, with no ellipsis.`,
  };
}

/** Two short parts of one word or number on two lines. A long word or an address has to break somewhere. */
function splitWord({ part, value, lines }: Text): Fault | undefined {
  const isShortWord = value.length <= 12 && /^\p{Sc}?[\p{Script=Latin}\p{Script=Cyrillic}\d.,:%]{2,}$/u.test(value);
  const isSplit = isShortWord && lines.some(({ top }) => top > (lines[0]?.bottom ?? 0));
  if (
    !isSplit ||
    part.style.hyphens === "auto" ||
    part.style.writingMode !== "horizontal-tb" ||
    unstretched(part.element.textContent).trim().length > 20
  )
    return undefined;
  return { holder: part, message: `${quote(value)} has so little room that it is split across lines.` };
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
    const fault = spill(text, survey, holders) ?? cutOff(text, viewport) ?? splitWord(text);
    if (!fault || isIcon(text)) return [];
    // Judged inside the holder, since the part that sticks out often runs under a neighbour.
    const inside = pictured.map((line) => intersect(line, fault.holder.rect)).find(isSubstantial) ?? pictured[0];
    const seen = ifSeen(survey, [text, inside]);
    return seen ? { text, ...fault, ...seen } : [];
  });
  return found.map(({ text, holder, message, ...telling }) => ({
    ...telling,
    ...suspect(text.part, enclose(text.shown), message, kindOf(holder)),
    ink: text.pictured.length > 0 ? { box: toBox(enclose(text.pictured)) } : undefined,
  }));
}

export const textOverflow: Check<"text-overflow"> = {
  id: "text-overflow",
  firesWhen:
    "Text is painted outside its card, cell or button, is cut off with no ellipsis, or has a short word split across lines.",
  defaultLevel: "warn",
  rank: 70,
  isOneCausePer: "style",
  layoutDepth: 1,
  looksIntoFrames: true,
  dependsOnWidth: true,
  blames: "size",
  inPage: findOverflows,
  confirm: ifPainted,
};
