import { quote, suspect, toBox, type Suspect } from "../browser/survey/describe.js";
import { strayIn } from "../browser/survey/fault.js";
import { Bands, enclose, heightOf, intersect, widthOf, type Rect } from "../browser/survey/geometry.js";
import { scrollsClear } from "../browser/survey/layers.js";
import { branchesOf } from "../browser/survey/order.js";
import type { Part } from "../browser/survey/part.js";
import { hasLetters, isIcon } from "../browser/survey/prose.js";
import { ifSeen } from "../browser/survey/sight.js";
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

function isRealOverlap(a: Line, b: Line): boolean {
  const isFaint = ({ color, part }: Text): boolean =>
    !part.isGroundUncertain && isIndistinct(over(color, part.ground), part.ground);
  const [first, second] = [a.text, b.text];
  if (first.part.layer !== second.part.layer || [first, second].some((text) => isIcon(text) || isFaint(text)))
    return false;
  const [own, theirs] = branchesOf(first.part, second.part) ?? [];
  return (
    !own || !theirs || !(scrollsClear([own, theirs], a.rect, b.rect) || scrollsClear([theirs, own], b.rect, a.rect))
  );
}

/** The one that has outgrown its box, or else the later, which was put there. */
function partAtFault(earlier: Text, later: Text): Part {
  const [own = [], theirs = []] = branchesOf(earlier.part, later.part) ?? [];
  return strayIn(own, earlier) ?? strayIn(theirs, later) ?? later.part;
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
        // A ground between the two hides the lower, as a badge or a menu does.
        const seen = isRealOverlap(line, other) && ifSeen(survey, [text, shared], [other.text, shared]);
        if (!seen) continue;
        partners.add(other.text);
        const message =
          other.text === text
            ? `The lines of ${quote(text.value)} are painted over each other.`
            : `${quote(other.text.value)} and ${quote(text.value)} are painted over each other.`;
        found.push({
          ...suspect(partAtFault(other.text, text), enclose([rect, other.rect]), message),
          ...seen,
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
  gravity: "loses content",
  isOneCausePer: "style",
  layoutDepth: 5,
  looksIntoFrames: true,
  dependsOnWidth: true,
  inPage: findOverlaps,
  confirm: ifPainted,
};
