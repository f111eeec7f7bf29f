import { isControl } from "../browser/survey/boxes.js";
import { Collisions } from "../browser/survey/collisions.js";
import { viewOf } from "../browser/survey/cover.js";
import type { Suspect } from "../browser/survey/describe.js";
import { intersect, isSubstantial } from "../browser/survey/geometry.js";
import { hasLetters, isIcon } from "../browser/survey/prose.js";
import type { Survey } from "../browser/survey/survey.js";
import type { Check } from "./check.js";
import { ifPainted } from "./if-painted.js";

function findCollisions(survey: Survey): Suspect[] {
  const collisions = new Collisions(survey);
  for (const part of survey.parts) collisions.addBox(part);
  for (const part of survey.parts.filter(isControl))
    if (isSubstantial(viewOf(part)) && part.display !== "inline") collisions.addControl(part);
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
    if (lines.length > 0 && !isIcon(text)) for (const line of lines) collisions.addLine(text, line);
  }
  // Of one cause, the first is the one that is told.
  return collisions.found.toSorted(
    (a, b) => Number(b.gravity === "loses content") - Number(a.gravity === "loses content"),
  );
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
