// Bundled, and run once the picture is taken. It only reads.
import type { CheckId } from "../../../src/contracts/checks.js";
import type { Inspection, InspectionSettings, Suspicion } from "../protocol.js";
import { brokenImage } from "./broken-image.js";
import { crashScreen } from "./crash-screen.js";
import { invisibleText } from "./invisible-text.js";
import { leakedValue } from "./leaked-value.js";
import { pageOverflow } from "./page-overflow.js";
import { contentOf, mayBeBlank, toneOf } from "./summary.js";
import { surveyPage, type Survey } from "./survey.js";
import { textOverflow } from "./text-overflow.js";
import { textOverlap } from "./text-overlap.js";

const CHECKS: Partial<Record<CheckId, (survey: Survey) => Suspicion[] | Promise<Suspicion[]>>> = {
  "page-overflow": pageOverflow,
  "text-overflow": textOverflow,
  "text-overlap": textOverlap,
  "invisible-text": invisibleText,
  "broken-image": brokenImage,
  "leaked-value": leakedValue,
};

export async function inspect(settings: InspectionSettings): Promise<Inspection> {
  const survey = surveyPage(settings);
  const crashes = settings.checks.includes("crash-screen") ? crashScreen(survey) : [];
  // On a crash screen, everything else that is wrong follows from the crash.
  const others =
    crashes.length > 0 ? [] : await Promise.all(settings.checks.map(async (id) => (await CHECKS[id]?.(survey)) ?? []));
  const pictured = survey.texts.filter((text) => text.pictured.length > 0);
  return {
    suspicions: [...crashes, ...others.flat()],
    mayBeBlank: mayBeBlank(survey, pictured),
    content: contentOf(survey, pictured),
    tone: toneOf(pictured),
  };
}
