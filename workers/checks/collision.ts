import { capitalize, isControl, nameOfBox } from "../browser/survey/boxes.js";
import { Collisions } from "../browser/survey/collisions.js";
import { quote, type Suspect } from "../browser/survey/describe.js";
import { areaOf, intersect, isSubstantial } from "../browser/survey/geometry.js";
import { hasLetters, isIcon } from "../browser/survey/prose.js";
import { viewOf } from "../browser/survey/stacking.js";
import type { Survey } from "../browser/survey/survey.js";
import type { Check } from "./check.js";
import { ifPainted } from "./if-painted.js";

function findCollisions(survey: Survey): Suspect[] {
  const collisions = new Collisions(survey);
  for (const part of survey.parts) collisions.addBox(part);
  for (const part of survey.parts.filter(isControl)) {
    const rect = viewOf(part);
    if (!isSubstantial(rect) || part.display === "inline") continue;
    collisions.addVictim(part, rect, () => capitalize(nameOfBox(part)), areaOf(rect) * 0.4);
    collisions.testPress(part);
  }
  for (const text of survey.texts) {
    if (
      text.isField ||
      text.color[3] * text.part.opacity < 0.3 ||
      !hasLetters(text) ||
      text.part.element instanceof SVGElement
    )
      continue;
    const lines = text.shown
      .slice(0, 20)
      .map((line) => intersect(line, text.part.inner.view))
      .filter(isSubstantial);
    if (lines.length > 0 && !isIcon(text))
      for (const line of lines)
        collisions.addVictim(text.part, line, () => quote(text.value), text.fontSize ** 2 * 0.35);
  }
  return collisions.found;
}

export const collision: Check<"collision"> = {
  id: "collision",
  firesWhen: "Boxes that should be apart are painted over each other, or a text or a control is covered for good.",
  defaultLevel: "warn",
  rank: 64,
  isOneCausePer: "style",
  layoutDepth: 4,
  dependsOnWidth: true,
  inPage: findCollisions,
  confirm: ifPainted,
};
