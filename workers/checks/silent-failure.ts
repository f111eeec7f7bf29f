import { isShown } from "../browser/survey/boxes.js";
import { quote, type Suspect } from "../browser/survey/describe.js";
import { isInFrame } from "../browser/survey/prose.js";
import type { Survey, Text } from "../browser/survey/survey.js";
import { withoutHostAndIds } from "../common/subjects.js";
import type { Check } from "./check.js";

const TELLS =
  /error|fail|wrong|problem|trouble|unable|unavailable|unreachable|could ?n[o'’]t|can ?[n'’]o?t|did ?n[o'’]t|was ?n[o'’]t|not (be|found|load|saved|sent|avail|allow|author|respond|exist|have|work)|no (access|connection|permission|longer)|try again|retry|reload|oops|sorry|offline|denied|refused|rejected|forbidden|unauthori|restricted|expired|invalid|timed? ?out|went|gave up|\bdown\b|broke|(sign|log) ?in|too many|\b[45]\d\d\b|fehl|nicht|erreur|échec|impossible|fallo|no se p|erro|falha|errore|fout|mislukt|błąd|ошибк|не удал|エラー|失敗|失败|错误|오류|실패/i;
const KNOWN_LANGUAGE = /^(en|de|fr|es|pt|it|nl|pl|ru|ja|zh|ko|$)/i;
const ALERT =
  "[role=alert], [role=alertdialog], [aria-invalid=true], [class*=toast i], [class*=snackbar i], [class*=alert i], [class*=error i]";
const EMPTY = /^(no |nothing |there (are|is) no |0 \w+|you (have|don't have) )|is empty|\byet\.?$/i;

/** A column's title or a filter may be called "Errors" on any day. */
function tells(text: Text): boolean {
  const isLabel = isInFrame(text) || text.part.element.closest("th, option, [role=tab], [role=columnheader]") !== null;
  return (TELLS.test(text.value) && !isLabel) || text.part.element.closest(ALERT) !== null;
}

function findSilence(survey: Survey): Suspect[] {
  const { failedRequest } = survey.settings;
  if (!failedRequest || survey.texts.some(tells)) return [];
  const asksForLogin = survey.parts.some(
    (part) => part.element.matches("input[type=password], iframe") && isShown(part),
  );
  const content = survey.texts.filter((text) => !isInFrame(text));
  // Words of another language may well tell of it.
  if (asksForLogin || (!KNOWN_LANGUAGE.test(document.documentElement.lang) && content.length > 0)) return [];
  const empty = content.find(({ value }) => EMPTY.test(value));
  const looks = empty ? `It says ${quote(empty.value)}, as if there were no data.` : "Nothing on it says so.";
  return [
    {
      message: `${failedRequest} failed, and the page does not tell the user. ${looks}`,
      cause: "silent",
      subject: withoutHostAndIds(failedRequest),
      element: empty?.part.element,
    },
  ];
}

export const silentFailure: Check<"silent-failure"> = {
  id: "silent-failure",
  firesWhen: "A request that the state fails is not told to the user: the page looks empty, or as if all were well.",
  defaultLevel: "warn",
  rank: 54,
  gravity: "loses a function",
  isOneCausePer: "route",
  inPage: findSilence,
  yieldsTo: ["stuck-loading", "blank-page"],
};
