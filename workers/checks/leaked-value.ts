import { kindOf, quote, suspect, type Suspect } from "../browser/survey/describe.js";
import { enclose } from "../browser/survey/geometry.js";
import { isCode } from "../browser/survey/prose.js";
import { ifSeen } from "../browser/survey/sight.js";
import type { Survey, Text } from "../browser/survey/survey.js";
import type { Remark } from "../common/inspection.js";
import { unstretched } from "../common/stretch.js";
import type { Check, VisitFacts } from "./check.js";

const VALUE =
  /(?<![A-Za-z])(?:undefined|NaN)+(?![A-Za-z]{4})|\[object [A-Z]\w+\]|\bInvalid [Dd]ate(?:Time)?\b(?! +[a-z])/g;
const TEMPLATE =
  /\{\{\s*[\w$][\w$.|() -]{0,60}\}\}|[$%]\{\s*[\w$][\w$.]{0,60}\s*\}|<%=[^%]{1,60}%>|(?<![\w/{])\{[a-z][\w.]{1,40}\}/g;

/** "The result is undefined" and "undefined behaviour" are English, and a quoted value is being talked about. */
const WORD_BEFORE =
  /(\b(is|are|was|were|be|been|remains?|left|an|the|or|returns?|not|as|null,?|use|using|like|write|type)\s+|["'“‘`])$/i;
const WORD_AFTER =
  /^\s+(behaviou?rs?|values?|variables?|terms?|symbols?|references?|propert(y|ies)|means|is|or|and null)\b/i;

function isProse(sentence: string, start: number, leak: string): boolean {
  const before = sentence.slice(Math.max(0, start - 20), start);
  const after = sentence.slice(start + leak.length, start + leak.length + 20);
  // "Your balance is NaN" has the same words as prose, but is the whole of a short message.
  return WORD_AFTER.test(after) || (WORD_BEFORE.test(before) && !(/\byour\b/i.test(sentence) && sentence.length < 50));
}

function findLeakInDialogs({ pictured }: VisitFacts): Remark | undefined {
  for (const text of pictured?.dialogs ?? []) {
    const leak = [...text.matchAll(VALUE), ...text.matchAll(TEMPLATE)].find(
      (match) => !isProse(text, match.index, match[0]),
    );
    if (!leak) continue;
    const message = `${quote(leak[0])} shows in a browser dialog${text === leak[0] ? "" : `, in ${quote(text)}`}.`;
    return { message, subject: `${leak[0]} in a dialog` };
  }
  return undefined;
}

function findLeak({ value, part, isField }: Text): string | undefined {
  for (const match of [...value.matchAll(VALUE), ...(isField ? [] : value.matchAll(TEMPLATE))]) {
    // A framework puts each interpolated value in a text node of its own, so the context is the element's.
    const whole = part.element.childNodes.length < 20 && !isField ? unstretched(part.element.textContent) : "";
    const offset = whole.indexOf(value);
    const [sentence, start] = offset < 0 ? [value, match.index] : [whole, offset + match.index];
    const isInterpolated = match[0] === value && sentence.trim() !== value;
    if (isInterpolated || !isProse(sentence, start, match[0])) return match[0];
  }
  return undefined;
}

function findLeaks(survey: Survey): Suspect[] {
  return survey.texts.flatMap((text) => {
    const leak = findLeak(text);
    if (!leak || survey.isExempt(text.part) || isCode(text)) return [];
    const seen = ifSeen(survey, [text]);
    if (!seen) return [];
    const where = text.value === leak ? "" : `, in ${quote(text.value)}`;
    const message = `${quote(leak)} shows as content${where}.`;
    return {
      ...suspect(text.part, enclose(text.shown), message, `${leak} ${kindOf(text.part)}`),
      ...seen,
      subject: leak,
    };
  });
}

const withoutSpace = (text: string): string => text.replace(/\s+/g, "");

/** However it is indented, and even as code: nobody wrote it for a user. */
function findRawAnswers(survey: Survey): Suspect[] {
  const answers = (survey.settings.failedAnswers ?? []).map(withoutSpace);
  if (answers.length === 0) return [];
  return survey.texts.flatMap((text) => {
    const isRaw = text.value.includes("{") && answers.some((answer) => withoutSpace(text.value).includes(answer));
    const seen = isRaw && !survey.isExempt(text.part) && ifSeen(survey, [text]);
    const message = "The failed answer shows as raw JSON.";
    return seen ? { ...suspect(text.part, enclose(text.shown), message), ...seen, subject: "raw JSON" } : [];
  });
}

function leakIn(message: string): string {
  return /^"[^"]*"/.exec(message)?.[0] ?? "";
}

export const leakedValue: Check<"leaked-value"> = {
  id: "leaked-value",
  firesWhen:
    "`undefined`, `NaN`, `[object Object]`, `Invalid Date`, an unfilled template or the raw JSON of a failed answer shows, in the page or in an `alert()`.",
  defaultLevel: "warn",
  rank: 110,
  wordsOfCause: leakIn,
  sharedRoot: (message, { name }) => name + leakIn(message),
  looksIntoFrames: true,
  afterVisit: findLeakInDialogs,
  blames: "content",
  inPage: (survey) => [...findLeaks(survey), ...findRawAnswers(survey)],
};
