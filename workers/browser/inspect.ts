// Bundled, and run once the picture is taken. It changes nothing of the page's own.
import type { ElementFacts } from "../../src/protocol/element-facts.js";
import type { PictureText } from "../../src/report/picture-texts.js";
import { CHECKS } from "../checks/registry.js";
import type { Causes, Inspection, InspectionSettings, PlaceFacts, Suspicion } from "../common/inspection.js";
import type { Box } from "../common/page-messages.js";
import { MASKED } from "../common/masked.js";
import { FRAME } from "../common/landmarks.js";
import { selectorOf, toBox } from "./survey/describe.js";
import { enclose } from "./survey/geometry.js";
import { factsOf, stepOf } from "./survey/identify.js";
import { isIcon, isInFrame } from "./survey/prose.js";
import { recogniser } from "./survey/recognise.js";
import { listCovered } from "./survey/covered.js";
import { contentOf, groundOf, toneOf } from "./survey/summary.js";
import { surveyPage, type Text } from "./survey/survey.js";

export { paintTexts } from "./survey/sight.js";

/** Finding a selector searches the document, so on a page with thousands of defects the later repeats go without. */
const MAX_SELECTORS_A_CHECK = 400;

const MAX_TEXTS = 400;

/** What the thread may ask about later. */
export const named: Element[] = [];
const recognise = recogniser();

function describe(element: Element, world = 0): ElementFacts {
  const facts = factsOf(element);
  return {
    ...facts,
    ...(facts.kind && recognise(element, facts.kind)),
    top: toBox(element.getBoundingClientRect()).y,
    handle: { world, index: named.push(element) - 1 },
  };
}

function listTexts(pictured: Text[]): PictureText[] {
  const worded = pictured
    .filter((text) => !text.isField && !isIcon(text) && !text.part.element.closest(MASKED))
    .slice(0, MAX_TEXTS);
  return worded.map(({ value, pictured: lines }) => {
    const { x, y, width, height } = toBox(enclose(lines));
    return [value.slice(0, 120).replace(/\s+/g, " ").trim(), x, y, width, height];
  });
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
      const causes = new Set<string>();
      suspicions[check.id] = suspects.map(({ element, ...suspicion }, index) => {
        const isFirst = !causes.has(suspicion.cause) && causes.add(suspicion.cause).size <= MAX_SELECTORS_A_CHECK;
        const isNamed = element && (isFirst || index < MAX_SELECTORS_A_CHECK);
        return { ...(isNamed && describe(element, settings.world)), ...suspicion };
      });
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
    texts: listTexts(pictured),
    maybeCovered: settings.listsCovered ? listCovered(pictured, survey) : [],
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
  const place = ({ message, box, ink, sights, ...suspicion }: Suspicion): Suspicion => ({
    ...suspicion,
    message: `${message} It is in the frame ${selectorOf(frame)} .`,
    box: box && shift(box),
    // A close-up could not tell where the frame has gone.
    top: undefined,
    ink: ink && { ...ink, box: shift(ink.box) },
    sights: sights?.map((sight) => ({ ...sight, box: shift(sight.box), extent: shift(sight.extent) })),
  });
  const { suspicions } = await inspect({ ...settings, fullHeight: undefined, listsCovered: false });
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

/** For each box of the picture, the smallest element that covers nearly all of it. */
export function describePlaces(settings: InspectionSettings, boxes: Box[]): PlaceFacts[] {
  const parts = surveyPage(settings).parts.filter(({ opacity }) => opacity > 0);
  const placed = parts.map(({ element, rect }) => ({ element, ...toBox(rect) })).toReversed();
  const shared = (start: number, length: number, from: number, size: number): number =>
    Math.max(0, Math.min(start + length, from + size) - Math.max(start, from));
  return boxes.map((box) => {
    const covering = placed.filter(
      ({ x, y, width, height }) =>
        shared(x, width, box.x, box.width) * shared(y, height, box.y, box.height) >= box.width * box.height * 0.75,
    );
    const [smallest] = covering.toSorted((a, b) => a.width * a.height - b.width * b.height);
    const element = smallest?.element.closest("svg") ?? smallest?.element ?? document.body;
    const facts = describe(element, settings.world);
    const landmark = element.closest(FRAME);
    const [name] = facts.clues?.classes ?? [];
    return {
      ...facts,
      name: `<${element.localName}${name ? ` class="${name}"` : ""}>`,
      landmark: landmark ? stepOf(landmark) : undefined,
    };
  });
}
