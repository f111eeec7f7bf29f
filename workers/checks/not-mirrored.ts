import { capitalize, isShown, nameOfBox } from "../browser/survey/boxes.js";
import { kindOf, suspect, type Suspect } from "../browser/survey/describe.js";
import { intersect, isSubstantial } from "../browser/survey/geometry.js";
import { isBehindDialog } from "../browser/survey/layers.js";
import type { Part } from "../browser/survey/part.js";
import type { Survey } from "../browser/survey/survey.js";
import { UNTURNED_ATTRIBUTE, type Unturned } from "../common/unturned.js";
import type { Check } from "./check.js";

function describe(part: Part, { effect, property, side, by }: Unturned): string {
  const name = nameOfBox(part);
  const what = {
    aligned: `The text in ${name} stays on the ${side}`,
    placed: `${capitalize(name)} ${property.startsWith("padding") ? "has its content" : "is"} ${Math.round(by)} px too far to the ${side}`,
    touching: `${capitalize(name)} touches its neighbour`,
  }[effect];
  return `${what} when the page runs from right to left: its ${property} does not turn.`;
}

function findUnturned(survey: Survey): Suspect[] {
  return survey.parts.flatMap((part) => {
    const mark = part.element.getAttribute(UNTURNED_ATTRIBUTE);
    if (!mark || !isShown(part) || survey.isExempt(part) || isBehindDialog(part, survey)) return [];
    if (!isSubstantial(intersect(intersect(part.rect, part.outer.cut), survey.page))) return [];
    const fault = JSON.parse(mark) as Unturned;
    return { ...suspect(part, part.rect, describe(part, fault), `${fault.property} ${kindOf(part)}`), size: fault.by };
  });
}

export const notMirrored: Check<"not-mirrored"> = {
  id: "not-mirrored",
  firesWhen: "In the mode `rtl`, a text or a box keeps its side, or two neighbours lose the gap between them.",
  defaultLevel: "warn",
  isForModes: true,
  rank: 100,
  isOneCausePer: "style",
  blames: "side",
  inPage: findUnturned,
};
