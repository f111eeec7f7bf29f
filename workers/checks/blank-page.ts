import { isUnderBox } from "../browser/survey/cover.js";
import type { Survey } from "../browser/survey/survey.js";
import type { Check, Picture } from "./check.js";
import { habitOnFailure } from "./habit.js";

function showsNoText(survey: Survey): boolean {
  return survey.texts
    .filter((text) => text.pictured.length > 0)
    .slice(0, 10)
    .every(({ pictured: [line], part, color }) => !line || color[3] === 0 || isUnderBox(part, line, survey));
}

/** A script was to fill the page, and has left its place empty. */
function isUnmounted({ settings, parts }: Survey): boolean {
  const hasPlace = parts.some(
    ({ element, rect }) => element.parentElement === document.body && rect.bottom === rect.top,
  );
  return Boolean(settings.expectsContent) && document.scripts.length > 0 && hasPlace;
}

function isOneColor(picture: Picture): boolean {
  const [ground, ...others] = picture.colorsIn(undefined, 2);
  return (
    ground !== undefined &&
    others.every(({ color }) => color.every((channel, index) => Math.abs(channel - (ground.color[index] ?? 0)) <= 2))
  );
}

export const blankPage: Check<"blank-page"> = {
  id: "blank-page",
  firesWhen: "Nothing is painted.",
  defaultLevel: "by effect",
  isForWholePages: true,
  rank: 40,
  gravity: "loses the page",
  isOneCausePer: "route",
  sharedRoot: habitOnFailure,
  followsFrom: ["PAGE_ERROR", "http-status"],
  inPage: (survey) =>
    showsNoText(survey) ? [{ message: "Nothing is painted.", cause: "blank", spoilsPicture: isUnmounted(survey) }] : [],
  confirm: (suspicion, picture) => (isOneColor(picture) ? suspicion : undefined),
  makesPicturesAlike: true,
};
