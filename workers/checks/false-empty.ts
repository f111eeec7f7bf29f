import { BUSY_MARKS, isBusyText, trailsOff } from "../../src/shared/busy-text.js";
import { wordingOf } from "../../src/shared/screen.js";
import { isPainted, isShown } from "../browser/survey/boxes.js";
import { quote, suspect, type Suspect } from "../browser/survey/describe.js";
import { areaOf, enclose, intersect, isSubstantial, type Rect } from "../browser/survey/geometry.js";
import type { Part } from "../browser/survey/part.js";
import { isIcon, isInFrame } from "../browser/survey/prose.js";
import { ifSeen } from "../browser/survey/sight.js";
import type { Survey } from "../browser/survey/survey.js";
import { FRAME } from "../common/landmarks.js";
import type { Check } from "./check.js";

/** A spinner this close to the words is read together with them. */
const NEAR_PX = 80;
const MAX_SUSPECTS = 5;
const WORD = /\p{L}{2}/u;

function around({ left, top, right, bottom }: Rect): Rect {
  return { left: left - NEAR_PX, top: top - NEAR_PX, right: right + NEAR_PX, bottom: bottom + NEAR_PX };
}

/** What the page says only while it waits. A visit with no data tells which of that claims that there is none. */
function findClaims(survey: Survey): Suspect[] {
  const { wordingsOnceLoaded } = survey.settings;
  if (!wordingsOnceLoaded) return [];
  const loaded = new Set(wordingsOnceLoaded);
  const signs = survey.parts.filter((part) => part.element.matches(BUSY_MARKS) && isShown(part));
  const claims = survey.texts.flatMap((text) => {
    const words = text.value.replace(/\s+/g, " ").trim();
    const isNew = WORD.test(words) && !loaded.has(wordingOf(words)) && !isBusyText(words) && !trailsOff(words);
    if (!isNew || text.pictured.length === 0 || text.isField || isIcon(text) || isInFrame(text)) return [];
    const rect = enclose(text.pictured);
    const isExplained = signs.some((sign) => isSubstantial(intersect(sign.rect, around(rect))));
    return isExplained || survey.isExempt(text.part) ? [] : { text, words, rect };
  });
  return claims
    .toSorted((a, b) => b.text.fontSize - a.text.fontSize)
    .slice(0, MAX_SUSPECTS)
    .flatMap(({ text, words, rect }) => {
      const seen = ifSeen(survey, [text]);
      const message = `While its data loads, the page says ${quote(words)}, as it does when there is none.`;
      return seen ? { ...suspect(text.part, rect, message, words), ...seen, holdsIfSaidWhenEmpty: words } : [];
    });
}

/** Inside the app's frame there is no text, no picture and no box that could be a skeleton. */
function findVoid(survey: Survey): Suspect[] {
  if (!survey.settings.wordingsOnceLoaded) return [];
  const pictured = survey.texts.filter((text) => text.pictured.length > 0);
  const isSign = (part: Part): boolean =>
    part.element.matches(BUSY_MARKS) ||
    (!part.element.closest(FRAME) &&
      !part.element.querySelector(FRAME) &&
      (part.element.matches("img, svg, canvas, iframe, video, input") ||
        (isPainted(part) && areaOf(part.rect) < areaOf(survey.picture) / 2)));
  const isVoid =
    pictured.length > 0 &&
    pictured.every((text) => isInFrame(text) && !isBusyText(text.value) && !trailsOff(text.value)) &&
    !survey.parts.some((part) => isShown(part) && isSubstantial(intersect(part.rect, survey.picture)) && isSign(part));
  const message = "While its data loads, the page shows only its frame, with no sign that more will come.";
  return isVoid ? [{ message, cause: "void" }] : [];
}

export const falseEmpty: Check<"false-empty"> = {
  id: "false-empty",
  firesWhen:
    "A derived loading state says what the page says when it has no data, with no spinner beside it. Or it shows nothing but the app's frame.",
  defaultLevel: "warn",
  rank: 56,
  gravity: "loses a function",
  isOneCausePer: "route",
  sharedRoot: () => "while loading",
  blames: "content",
  inPage: (survey) => [...findClaims(survey), ...findVoid(survey)],
};
