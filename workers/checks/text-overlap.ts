import { isCovered, paintsGround, stackAt } from "../browser/survey/cover.js";
import { kindOf, quote, suspect, toBox, type Suspect } from "../browser/survey/describe.js";
import { Bands, enclose, heightOf, intersect, widthOf, type Rect } from "../browser/survey/geometry.js";
import type { Part } from "../browser/survey/part.js";
import { hasLetters, isIcon } from "../browser/survey/prose.js";
import type { Survey, Text } from "../browser/survey/survey.js";
import { isIndistinct, over } from "../common/colors.js";
import type { Check } from "./check.js";
import { ifPainted } from "./if-painted.js";

const MAX_PAIRS = 300;

interface Line {
  text: Text;
  rect: Rect;
}

/** A faint text is a watermark. */
function isPlainText(text: Text): boolean {
  return !text.isField && !text.part.isRotated && text.color[3] * text.part.opacity >= 0.3 && hasLetters(text);
}

function collide(a: Line, b: Line, shared: Rect): boolean {
  const smaller = Math.min(a.text.fontSize, b.text.fontSize);
  // The same words twice in one place are a shadow or an outline.
  const isEcho = a.text !== b.text && a.text.value === b.text.value && Math.abs(a.rect.left - b.rect.left) < 4;
  const isOneLine = a.text === b.text && Math.abs(a.rect.top - b.rect.top) < 1;
  return !isEcho && !isOneLine && widthOf(shared) >= smaller * 0.5 && heightOf(shared) >= smaller * 0.25;
}

/** Whether a ground lies between the two, so that the upper hides the lower, as a badge or a menu does. */
function isSeparated(a: Part, b: Part, shared: Rect, survey: Survey): boolean {
  const stack = stackAt(shared, a, survey);
  const [upper = -1, lower = -1] = [stack.indexOf(a), stack.indexOf(b)].sort((first, second) => first - second);
  if (upper >= 0) return stack.slice(0, lower).some((part) => paintsGround(part));
  // Without the paint order, any ground that only one of them has may be between.
  const [first, second] = [new Set(a.lineage()), new Set(b.lineage())];
  const isOwnGround = (part: Part): boolean => first.has(part) !== second.has(part) && paintsGround(part);
  return [...first, ...second].some(isOwnGround) || isCovered(shared, a, survey);
}

function isRealOverlap(a: Text, b: Text, shared: Rect, survey: Survey): boolean {
  const isFaint = ({ color, part }: Text): boolean =>
    !part.isGroundUncertain && isIndistinct(over(color, part.ground), part.ground);
  if (a.part.layer !== b.part.layer || [a, b].some((text) => isIcon(text) || isFaint(text))) return false;
  return !isSeparated(a.part, b.part, shared, survey);
}

function findOverlaps(survey: Survey): Suspect[] {
  const bands = new Bands<Line>();
  const found: Suspect[] = [];
  let pairs = 0;
  for (const text of survey.texts) {
    if (text.pictured.length === 0 || !isPlainText(text) || survey.isExempt(text.part)) continue;
    const partners = new Set<Text>();
    for (const rect of text.pictured) {
      const line = { text, rect };
      for (const other of bands.touching(rect)) {
        const shared = intersect(rect, other.rect);
        if (partners.has(other.text) || !collide(line, other, shared) || ++pairs > MAX_PAIRS) continue;
        if (!isRealOverlap(text, other.text, shared, survey)) continue;
        partners.add(other.text);
        const message =
          other.text === text
            ? `The lines of ${quote(text.value)} are painted over each other.`
            : `${quote(other.text.value)} and ${quote(text.value)} are painted over each other.`;
        found.push({
          ...suspect(text.part, enclose([rect, other.rect]), message, kindOf(text.part)),
          ink: { box: toBox(shared) },
          size: shared.right - shared.left,
        });
      }
      bands.add(rect, line);
    }
  }
  return found;
}

export const textOverlap: Check<"text-overlap"> = {
  id: "text-overlap",
  firesWhen: "Two texts are painted over each other.",
  defaultLevel: "warn",
  rank: 80,
  isOneCausePer: "style",
  layoutDepth: 5,
  looksIntoFrames: true,
  dependsOnWidth: true,
  inPage: findOverlaps,
  confirm: ifPainted,
};
