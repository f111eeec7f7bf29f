import { LABELS } from "../../../src/shared/screen.js";
import { FRAME } from "../../common/landmarks.js";
import type { Survey, Text } from "./survey.js";

/** A glyph of an icon font, whether written as a private character or as a ligature's name. */
export function isIcon({ value, part }: Text): boolean {
  return /^[\p{Co}\s]+$/u.test(value) || /^"?[^,]*(icon|symbols|awesome)/i.test(part.style.fontFamily);
}

export function hasLetters({ value }: Text): boolean {
  return /[\p{L}\p{N}]/u.test(value);
}

export function isCode({ part }: Text): boolean {
  const isMarked = [...part.lineage()].some(({ element }) =>
    element.matches('code, pre, kbd, samp, var, [contenteditable="true"], .cm-editor, .CodeMirror, .monaco-editor'),
  );
  return isMarked || part.element.localName === "textarea";
}

export function isInFrame({ part }: Text): boolean {
  return part.element.closest(FRAME) !== null;
}

/** It is in the picture, and is neither code nor an entry of a table or a list. */
export function speaksForPage(text: Text, survey: Survey): boolean {
  return (
    text.pictured.length > 0 && !isCode(text) && !text.part.element.closest("td, li, dd") && !survey.isExempt(text.part)
  );
}

/** What the page has to say, apart from its frame, its headings and its controls. */
export function contentTexts(survey: Survey): Text[] {
  return survey.texts.filter(
    (text) => !text.isField && hasLetters(text) && !isInFrame(text) && !text.part.element.closest(LABELS.join()),
  );
}
