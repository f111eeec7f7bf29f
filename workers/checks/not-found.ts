import { quote, suspect, type Suspect } from "../browser/survey/describe.js";
import { enclose } from "../browser/survey/geometry.js";
import { isInFrame, speaksForPage } from "../browser/survey/prose.js";
import type { Survey } from "../browser/survey/survey.js";
import type { Check } from "./check.js";

const MAX_TEXTS = 25;
const SAYS_NOT_FOUND =
  /^(error )?404\b.{0,40}$|^(\w+[!,.]? ){0,3}(page|route|url) (was |is |could )?(not|n['’]t|can ?not|can['’]t|does ?n[o'’]t) (be )?(found|exist)\W*$|^not found\W*$/i;

/** For the apps that say it in these words. Others are known by what they show for an address that cannot exist. */
function findNotFound(survey: Survey): Suspect[] {
  const content = survey.texts.filter((text) => !isInFrame(text) && !text.part.element.closest("a"));
  if (!survey.settings.expectsRealPage || content.length > MAX_TEXTS) return [];
  const largest = Math.max(...content.map(({ fontSize }) => fontSize));
  const sign = content.find(
    (text) => text.fontSize >= largest * 0.5 && SAYS_NOT_FOUND.test(text.value) && speaksForPage(text, survey),
  );
  const isFigure =
    sign !== undefined &&
    /^404\b(?!.*(found|error|exist))/i.test(sign.value) &&
    (sign.fontSize < largest ||
      content.filter(({ value }) => /^\W?[\d,.]+\W?$/.test(value)).length > 1 ||
      sign.value.length > 4);
  return sign && !isFigure
    ? [
        suspect(
          sign.part,
          enclose(sign.pictured),
          `The page answered 200, and is the app's "not found" screen: ${quote(sign.value)}`,
        ),
      ]
    : [];
}

export const notFound: Check<"not-found"> = {
  id: "not-found",
  firesWhen:
    'A page that answered 200 is the app\'s own "not found" screen, by its words or by what an address that cannot exist shows.',
  defaultLevel: "by effect",
  isForWholePages: true,
  isNeededOnOtherSide: true,
  rank: 51,
  gravity: "loses the page",
  isOneCausePer: "route",
  blames: "page",
  inPage: (survey) => findNotFound(survey).map((found) => ({ ...found, spoilsPicture: true })),
};
