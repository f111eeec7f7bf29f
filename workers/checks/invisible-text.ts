import { groundsAt, hasPaintedPseudo, paintsGround } from "../browser/survey/cover.js";
import { kindOf, quote, suspect, toBox, type Suspect } from "../browser/survey/describe.js";
import { enclose, heightOf, intersect, isSubstantial, type Rect } from "../browser/survey/geometry.js";
import type { Part } from "../browser/survey/part.js";
import { hasLetters, isIcon } from "../browser/survey/prose.js";
import { ifSeen } from "../browser/survey/sight.js";
import type { Survey, Text } from "../browser/survey/survey.js";
import { contrast, isIndistinct, over, toHex, type Color } from "../common/colors.js";
import type { Suspicion } from "../common/inspection.js";
import type { Check, Picture } from "./check.js";

const MAX_SUSPECTS = 400;
const WATERMARK_PX = 60;
const MUTED =
  ':disabled, [aria-disabled="true"], [inert], [class*="disabled" i]:not([class*="disabled:"]), [class*="skeleton" i], [class*="spoiler" i]';

function inkOf({ color, part }: Text): Color {
  return [color[0], color[1], color[2], color[3] * part.opacity];
}

/** Styles can clear a text only where all that is behind it is its ancestors' plain colours. */
function needsPicture(text: Text, line: Rect, survey: Survey, pseudoGrounds: Map<Part, boolean>): boolean {
  const { part } = text;
  if (part.isGroundUncertain || isIndistinct(over(inkOf(text), part.ground), part.ground)) return true;
  const lineage = new Set(part.lineage());
  for (const each of lineage) {
    if (each.position !== "static" && !pseudoGrounds.has(each)) pseudoGrounds.set(each, hasPaintedPseudo(each));
    if (pseudoGrounds.get(each)) return true;
    // Its own solid ground hides whatever is further back, unless the text has left it.
    if (each.fill[3] === 1 && !each.isRoot && !isSubstantial(intersect(each.rect, line))) return true;
  }
  return groundsAt(line, survey).some((backdrop) => !lineage.has(backdrop));
}

function isMeant(text: Text): boolean {
  const { part, fontSize } = text;
  const isWatermark = fontSize >= WATERMARK_PX && !isIndistinctBy(text, 1.03);
  return (
    inkOf(text)[3] < 0.05 ||
    part.opacity < 0.3 ||
    isWatermark ||
    isIcon(text) ||
    [...part.lineage()].some(({ element }) => element.matches(MUTED))
  );
}

function isIndistinctBy(text: Text, ratio: number): boolean {
  return contrast(over(inkOf(text), text.part.ground), text.part.ground) < ratio;
}

function findFaintTexts(survey: Survey): Suspect[] {
  const pseudoGrounds = new Map<Part, boolean>();
  const suspects = survey.texts.filter((text) => {
    const [line] = text.pictured;
    // A sliver of a line at the picture's edge may hold no ink.
    if (!line || heightOf(line) < text.fontSize * 0.5 || !hasLetters(text) || survey.isExempt(text.part)) return false;
    return needsPicture(text, line, survey, pseudoGrounds) && !isMeant(text);
  });
  return suspects.slice(0, MAX_SUSPECTS).flatMap((text) => {
    const [line] = text.pictured;
    const seen = ifSeen(survey, [text]);
    if (!line || !seen) return [];
    const ground = [...text.part.lineage()].find((part) => paintsGround(part)) ?? text.part;
    const suspicion = suspect(
      text.part,
      enclose(text.pictured),
      `${quote(text.value)} can hardly be told from what is behind it.`,
      `${text.color.join()} ${kindOf(ground)}`,
    );
    return { ...suspicion, ...seen, ink: { box: toBox(line), color: inkOf(text) } };
  });
}

/** It holds only if the picture has no trace of the text. */
function confirmFaint(suspicion: Suspicion, picture: Picture): Suspicion | undefined {
  const { box, color: textColor } = suspicion.ink ?? {};
  if (!box || !textColor) return suspicion;
  const colors = picture.colorsIn(box);
  const total = colors.reduce((sum, { count }) => sum + count, 0);
  // The ground is what differs most from the text, stray pixels aside. In bold text, or on a gradient, the most
  // frequent colour is the text's own.
  const own: Color = [textColor[0], textColor[1], textColor[2], 1];
  let passed = 0;
  const ground = colors
    .toSorted((a, b) => contrast(b.color, own) - contrast(a.color, own))
    .find(({ count }) => (passed += count) >= total * 0.1)?.color;
  if (!ground) return undefined;
  const ink = over(textColor, ground);
  // A shadow or an outline can make text legible, and a stray corner of a border cannot.
  const distinct = colors.reduce((sum, { color, count }) => sum + (isIndistinct(color, ground) ? 0 : count), 0);
  if (!isIndistinct(ink, ground) || distinct > total * 0.02) return undefined;
  const message = `${suspicion.message} It is ${toHex(ink)} on ${toHex(ground)}, a contrast of ${contrast(ink, ground).toFixed(2)}:1.`;
  return { ...suspicion, message };
}

export const invisibleText: Check<"invisible-text"> = {
  id: "invisible-text",
  firesWhen: "Text has a contrast below 1.5:1 with the pixels behind it, and a similar hue.",
  defaultLevel: "warn",
  rank: 90,
  gravity: "loses content",
  isOneCausePer: "style",
  sharedRoot: (message) => /#\w{6} on #\w{6}/.exec(message)?.[0],
  looksIntoFrames: true,
  blames: "ink",
  inPage: findFaintTexts,
  confirm: confirmFaint,
};
