import { standsAlone } from "../browser/stands-alone.js";
import { isShown } from "../browser/survey/boxes.js";
import { isUnderBox } from "../browser/survey/cover.js";
import { isListItem, quote, suspect, toBox, type Suspect } from "../browser/survey/describe.js";
import { enclose, heightOf, intersect, isSubstantial, widthOf } from "../browser/survey/geometry.js";
import { isBehindDialog } from "../browser/survey/layers.js";
import type { Part } from "../browser/survey/part.js";
import { contentTexts, isCode } from "../browser/survey/prose.js";
import type { Survey, Text } from "../browser/survey/survey.js";
import { BUSY_MARKS, isBusyText, LOOPED_ATTRIBUTE, saysOnlyLoading, trailsOff } from "../../src/shared/busy-text.js";
import { unstretched } from "../common/stretch.js";
import type { Check } from "./check.js";
import { habitOnFailure } from "./habit.js";
import { ifPainted } from "./if-painted.js";

/** Elsewhere a bare "Loading" may be a status, a title or a link. */
const LABEL = "a, td, th, li, option, label, h1, h2, h3, h4, h5, h6, [class*=badge i], [class*=title i]";

/** A log keeps the line that said so, above the lines that came of it. */
function isLineOfLog({ part }: Text): boolean {
  const isTypewritten = (font: string): boolean => font.includes("monospace");
  if (!isTypewritten(part.style.fontFamily) || isTypewritten(getComputedStyle(document.body).fontFamily)) return false;
  const line = [...part.lineage()].slice(0, 3).find((each) => each.display === "block" && isListItem(each));
  return Boolean(line?.element.nextElementSibling?.textContent.trim());
}

function saysLoading(text: Text): boolean {
  const isBare = /^\W*loading$/i.test(text.value);
  if (!saysOnlyLoading(text.value) || text.isField || isCode(text) || isLineOfLog(text)) return false;
  return !(isBare && text.part.element.closest(LABEL));
}

/** A small one beside other words is the icon of a job that runs. A library's class also stays on a part that has loaded. */
function isIndicator(part: Part): boolean {
  const { element, rect, style } = part;
  const words = unstretched((element as HTMLElement).innerText?.trim() ?? "");
  if (words.length > 0 && !isBusyText(words) && !trailsOff(words)) return false;
  // A bar that is filled to a share shows an amount.
  if (/^(?!100%)[\d.]+%$/.test((element as HTMLElement).style.width) && element.matches("[role=progressbar]"))
    return false;
  const isSmall = widthOf(rect) <= 28 && heightOf(rect) <= 28;
  const beside = unstretched(element.parentElement?.closest("td, li, span, div, a, button")?.textContent.trim() ?? "");
  if (
    element.matches("input, [class*=spinner i]:has(input, button), input ~ *, input ~ * *") ||
    (isSmall && beside !== "" && !trailsOff(beside) && !isBusyText(beside))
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
  const content = contentTexts(survey);
  // Whatever its language, such a text is no content for a page that should have some.
  const isAllThereIs = (text: Text): boolean =>
    Boolean(survey.settings.expectsContent) &&
    document.scripts.length > 0 &&
    content.every((other) => other === text) &&
    trailsOff(text.value) &&
    standsAlone(text.part.element);
  const signs = [
    ...survey.texts
      .filter((text) => text.pictured.length > 0 && (saysLoading(text) || isAllThereIs(text)))
      .map((text) => ({ part: text.part, rect: enclose(text.pictured), what: `says ${quote(text.value)}` })),
    ...survey.parts
      .filter((part) => part.element.matches(BUSY_MARKS) && isShown(part) && isIndicator(part))
      .map((part) => ({
        part,
        rect: intersect(intersect(part.rect, part.outer.view), survey.picture),
        what: `shows ${/skeleton/i.test(`${part.element.getAttribute("class")} ${part.element.getAttribute(LOOPED_ATTRIBUTE)}`) ? "a skeleton" : "a spinner"}`,
      })),
  ];
  const isWholePage = signs.length > 0 && content.every((text) => saysLoading(text) || isAllThereIs(text));
  return signs
    .filter(
      ({ part, rect }) =>
        isSubstantial(rect) &&
        !survey.isExempt(part) &&
        !isBehindDialog(part, survey) &&
        !isUnderBox(part, rect, survey),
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
  sharedRoot: habitOnFailure,
  followsFrom: ["PAGE_ERROR"],
  inPage: findStuck,
  confirm: ifPainted,
};
