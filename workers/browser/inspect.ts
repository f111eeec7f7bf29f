// Bundled, and run once the picture is taken. It only reads.
import type { CheckId } from "../../src/config/schema/checks.js";
import { brokenImage } from "../checks/broken-image.js";
import { crashScreen } from "../checks/crash-screen.js";
import { invisibleText } from "../checks/invisible-text.js";
import { leakedValue } from "../checks/leaked-value.js";
import { pageOverflow } from "../checks/page-overflow.js";
import { textOverflow } from "../checks/text-overflow.js";
import { textOverlap } from "../checks/text-overlap.js";
import type { Inspection, InspectionSettings, Suspicion } from "../common/inspection.js";
import { contentOf, mayBeBlank, toneOf } from "./survey/summary.js";
import { surveyPage, type Survey } from "./survey/survey.js";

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
