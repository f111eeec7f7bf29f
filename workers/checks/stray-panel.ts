import { kindOf, quote, suspect, toBox, type Suspect } from "../browser/survey/describe.js";
import { areaOf, enclose } from "../browser/survey/geometry.js";
import { hasLetters, isIcon } from "../browser/survey/prose.js";
import { ifSeen } from "../browser/survey/sight.js";
import type { Survey } from "../browser/survey/survey.js";
import { contrast, isIndistinct, luminance, over, toHex, type Color } from "../common/colors.js";
import type { Suspicion } from "../common/inspection.js";
import type { Check, Picture } from "./check.js";

/** WCAG's least for large text. */
const READABLE = 3;
/** Anything smaller is a button or a badge, whose colours are its own. */
const LEAST_PANEL_PX = 6000;

function toneOf(color: Color): "light" | "dark" | undefined {
  const isGrey = Math.max(color[0], color[1], color[2]) - Math.min(color[0], color[1], color[2]) < 50;
  if (!isGrey) return undefined;
  return luminance(color) > 0.6 ? "light" : luminance(color) < 0.08 ? "dark" : undefined;
}

function findStrayPanels(survey: Survey): Suspect[] {
  return survey.texts.flatMap((text) => {
    const { part, color, pictured } = text;
    const ink = over([color[0], color[1], color[2], color[3] * part.opacity], part.ground);
    const [line, tone] = [pictured[0], toneOf(part.ground)];
    if (
      !line ||
      !tone ||
      part.isGroundUncertain ||
      contrast(ink, part.ground) >= READABLE ||
      isIndistinct(ink, part.ground)
    )
      return [];
    const panel = [...part.lineage()].find(({ parent }) => parent && toneOf(parent.ground) !== tone);
    const page = panel?.parent?.ground;
    // The text was coloured for the page around the panel, and would read well there.
    if (
      !panel ||
      panel.isRoot ||
      !page ||
      !toneOf(page) ||
      contrast(over(color, page), page) < READABLE * 1.5 ||
      areaOf(panel.rect) < LEAST_PANEL_PX
    )
      return [];
    const isShell = areaOf(panel.rect) > areaOf(survey.picture) * 0.85;
    if (
      isShell ||
      !hasLetters(text) ||
      isIcon(text) ||
      survey.isExempt(part) ||
      part.element.closest(":disabled, [aria-disabled=true], pre, code")
    )
      return [];
    const seen = ifSeen(survey, [text]);
    if (!seen) return [];
    const message = `A ${tone} panel is left in a ${toneOf(page)} page, and ${quote(text.value)} is hard to read on it: ${toHex(ink)} on ${toHex(part.ground)}, a contrast of ${contrast(ink, part.ground).toFixed(2)}:1.`;
    return {
      ...suspect(part, enclose(pictured), message, kindOf(panel)),
      ...seen,
      ink: { box: toBox(line), color: ink },
    };
  });
}

/** It holds only if the picture has nothing there that stands out more than the styles say. */
function confirmFaint(suspicion: Suspicion, picture: Picture): Suspicion | undefined {
  const [ground, ...others] = suspicion.ink ? picture.colorsIn(suspicion.ink.box) : [];
  return ground && others.length > 0 && others.every(({ color }) => contrast(color, ground.color) < READABLE * 1.2)
    ? suspicion
    : undefined;
}

export const strayPanel: Check<"stray-panel"> = {
  id: "stray-panel",
  firesWhen: "A light panel is left in a dark page, or the reverse, and its text has a contrast below 3:1.",
  defaultLevel: "warn",
  rank: 92,
  isOneCausePer: "style",
  sharedRoot: (message) => /#\w{6} on #\w{6}/.exec(message)?.[0],
  blames: "ground",
  inPage: findStrayPanels,
  confirm: confirmFaint,
};
