// Bundled, and run once the picture is taken. It only reads.
import { CHECKS } from "../checks/registry.js";
import type { Causes, Inspection, InspectionSettings, Suspicion } from "../common/inspection.js";
import type { Box } from "../common/page-messages.js";
import { selectorOf, type Suspect } from "./survey/describe.js";
import { isInFrame } from "./survey/prose.js";
import { contentOf, groundOf, toneOf } from "./survey/summary.js";
import { surveyPage } from "./survey/survey.js";

/** Finding a selector searches the document, so on a page with thousands of defects the later ones go without. */
const MAX_SELECTORS_A_CHECK = 400;

function toSuspicion({ element, ...suspicion }: Suspect, index: number): Suspicion {
  return element && index < MAX_SELECTORS_A_CHECK ? { ...suspicion, selector: selectorOf(element) } : suspicion;
}

export async function inspect(settings: InspectionSettings): Promise<Inspection> {
  const survey = surveyPage(settings);
  const suspicions: Inspection["suspicions"] = {};
  const crashes: string[] = [];
  let isExplained = false;
  for (const check of CHECKS) {
    if (!check.inPage || !settings.checks.includes(check.id) || (isExplained && !check.independent)) continue;
    try {
      const suspects = (await check.inPage(survey)).filter(({ isSlight }) => !isSlight);
      suspicions[check.id] = suspects.map(toSuspicion);
      if (check.explainsThePage && suspects.length > 0) isExplained = true;
    } catch (error) {
      crashes.push(`The check ${check.id} could not run: ${String(error)}`);
    }
  }
  const contentTexts = survey.texts
    .slice(0, 500)
    .filter((text) => !isInFrame(text) && !text.part.element.closest("a")).length;
  const pictured = survey.texts.filter((text) => text.pictured.length > 0);
  return {
    suspicions,
    crashes,
    content: contentOf(survey, pictured),
    tone: toneOf(pictured),
    ground: groundOf(survey),
    contentTexts,
  };
}

/** Runs in a frame, and gives its suspicions in the picture's coordinates. */
export async function inspectFrame(settings: InspectionSettings): Promise<Inspection["suspicions"]> {
  const frame = window.frameElement;
  if (!frame?.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return {};
  if (settings.exempt.some((selector) => frame.closest(selector))) return {};
  const { left, top } = frame.getBoundingClientRect();
  const shift = (box: Box): Box => ({
    ...box,
    x: Math.round(box.x + left + frame.clientLeft),
    y: Math.round(box.y + top + frame.clientTop),
  });
  const place = ({ message, box, ink, ...suspicion }: Suspicion): Suspicion => ({
    ...suspicion,
    message: `${message} It is in the frame ${selectorOf(frame)} .`,
    box: box && shift(box),
    ink: ink && { ...ink, box: shift(ink.box) },
  });
  const { suspicions } = await inspect({ ...settings, fullHeight: undefined });
  return Object.fromEntries(Object.entries(suspicions).map(([id, list]) => [id, list.map(place)]));
}

/** A sweep's quick look. */
export async function listCauses(settings: InspectionSettings): Promise<Causes> {
  const survey = surveyPage(settings);
  const causes: Causes = [];
  for (const check of CHECKS.filter(({ id }) => settings.checks.includes(id)))
    for (const { cause, isSlight = false } of (await check.inPage?.(survey)) ?? [])
      causes.push({ check: check.id, cause, isSlight });
  return causes;
}
