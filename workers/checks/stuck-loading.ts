import { isBehindDialog, isShown } from "../browser/survey/boxes.js";
import { isCovered } from "../browser/survey/cover.js";
import { quote, suspect, toBox, type Suspect } from "../browser/survey/describe.js";
import { enclose, heightOf, intersect, isSubstantial, widthOf } from "../browser/survey/geometry.js";
import type { Part } from "../browser/survey/part.js";
import { contentTexts, isCode } from "../browser/survey/prose.js";
import type { Survey, Text } from "../browser/survey/survey.js";
import { BUSY_MARKS } from "../common/busy-text.js";
import type { Check } from "./check.js";
import { ifPainted } from "./if-painted.js";

const SAYS_LOADING =
  /^\W*((loading|fetching|please wait|saving|wird geladen|lädt|laden|chargement|cargando|carregando|caricamento|загрузка|読み込み中|加载中|로딩 중)[\p{L} ,]{0,30}(…|\.{2,3})|loading)$/iu;
/** Elsewhere a bare "Loading" may be a status, a title or a link. */
const LABEL = "a, td, th, li, option, label, h1, h2, h3, h4, h5, h6, [class*=badge i], [class*=title i]";

function saysLoading(text: Text): boolean {
  const isBare = /^\W*loading$/i.test(text.value);
  return (
    SAYS_LOADING.test(text.value) && !text.isField && !isCode(text) && !(isBare && text.part.element.closest(LABEL))
  );
}

/** A small one beside other words is the icon of a job that runs. A library's class also stays on a part that has loaded. */
function isIndicator(part: Part): boolean {
  const { element, rect, style } = part;
  const words = (element as HTMLElement).innerText?.trim() ?? "";
  if (words.length > 0 && !/^(loading|please wait)/i.test(words)) return false;
  // A bar that is filled to a share shows an amount.
  if (/^(?!100%)[\d.]+%$/.test((element as HTMLElement).style.width) && element.matches("[role=progressbar]"))
    return false;
  const isSmall = widthOf(rect) <= 28 && heightOf(rect) <= 28;
  const beside = element.parentElement?.closest("td, li, span, div, a, button")?.textContent.trim() ?? "";
  if (
    element.matches("input, [class*=spinner i]:has(input, button), input ~ *, input ~ * *") ||
    (isSmall && beside !== "" && !/ing\b.*(…|\.\.)|loading/i.test(beside))
  )
    return false;
  return (
    !(isSmall && element.closest("td, li")) &&
    (style.animationName !== "none" ||
      !element.matches("[class*=spinner i]") ||
      element.children.length > 0 ||
      part.fill[3] > 0 ||
      style.borderTopWidth !== "0px")
  );
}

function findStuck(survey: Survey): Suspect[] {
  if (!survey.settings.isIdle) return [];
  const signs = [
    ...survey.texts
      .filter((text) => text.pictured.length > 0 && saysLoading(text))
      .map((text) => ({ part: text.part, rect: enclose(text.pictured), what: `says ${quote(text.value)}` })),
    ...survey.parts
      .filter((part) => part.element.matches(BUSY_MARKS) && isShown(part) && isIndicator(part))
      .map((part) => ({
        part,
        rect: intersect(intersect(part.rect, part.outer.view), survey.picture),
        what: `shows ${/skeleton/i.test(part.element.getAttribute("class") ?? "") ? "a skeleton" : "a spinner"}`,
      })),
  ];
  const isWholePage = signs.length > 0 && contentTexts(survey).every(saysLoading);
  return signs
    .filter(
      ({ part, rect }) =>
        isSubstantial(rect) &&
        !survey.isExempt(part) &&
        !isBehindDialog(part, survey) &&
        !isCovered(rect, part, survey),
    )
    .map(({ part, rect, what }) => ({
      ...suspect(part, rect, `The page still ${what}, though nothing is pending.`, "stuck"),
      spoilsPicture: isWholePage && !survey.settings.forcesFailure,
      ink: { box: toBox({ left: rect.left - 2, top: rect.top - 2, right: rect.right + 2, bottom: rect.bottom + 2 }) },
    }));
}

export const stuckLoading: Check<"stuck-loading"> = {
  id: "stuck-loading",
  firesWhen: 'A spinner, a skeleton or "Loading…" remains, though nothing is pending.',
  defaultLevel: "by effect",
  isForWholePages: true,
  rank: 52,
  gravity: "loses a function",
  isOneCausePer: "route",
  inPage: findStuck,
  confirm: ifPainted,
};
