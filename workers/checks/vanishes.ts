import { grown } from "../../src/shared/boxes.js";
import { capitalize, isShown, nameOfBox } from "../browser/survey/boxes.js";
import { suspect, toBox, type Suspect } from "../browser/survey/describe.js";
import { areaOf, heightOf, intersect, widthOf } from "../browser/survey/geometry.js";
import { isBehindDialog } from "../browser/survey/layers.js";
import type { Part } from "../browser/survey/part.js";
import type { Survey } from "../browser/survey/survey.js";
import { isIndistinct } from "../common/colors.js";
import type { Suspicion } from "../common/inspection.js";
import { MASKED } from "../common/masked.js";
import type { Check, Picture } from "./check.js";

const CONTROL = `a[href], button, summary, select, textarea, input, label, progress, meter, ${["button", "checkbox", "radio", "switch", "slider", "progressbar", "meter", "tab", "combobox", "textbox"].map((role) => `[role=${role}]`).join()}`;
const FIELD = "input, textarea, select";
const ICON_PX = { least: 6, most: 64 };
const MAX_SUSPECTS = 400;
/** Fewer pixels than this are a neighbour's edge. */
const LEAST_INK = 0.01;

function isIcon({ element, rect, style, hasImage }: Part): boolean {
  const sides = [widthOf(rect), heightOf(rect)];
  if (Math.min(...sides) < ICON_PX.least || Math.max(...sides) > ICON_PX.most) return false;
  const isMasked = (pseudo: string): boolean => getComputedStyle(element, pseudo).maskImage !== "none";
  return (
    element.matches("svg, img") || hasImage || style.maskImage !== "none" || ["::before", "::after"].some(isMasked)
  );
}

/** Such as the knob of a switch, or the filled part of a bar. */
function isPieceOfControl({ element }: Part): boolean {
  return element.childElementCount === 0 && Boolean(element.parentElement?.closest(CONTROL));
}

/** Its size is a value, as that of a chart's bar is. */
function isBar({ element }: Part): boolean {
  const isSized = /(^|;)\s*(height|width)\s*:\s*[\d.]+%/.test(element.getAttribute("style") ?? "");
  return isSized && element.childElementCount === 0 && !element.closest("[aria-busy=true], [class*=skeleton i]");
}

/** All that shows by its paint alone. The picture then tells whether any of that is left. */
function findWordless(survey: Survey): Suspect[] {
  if (!matchMedia("(forced-colors: active)").matches) return [];
  const worded = new Set(survey.texts.flatMap(({ part }) => [...part.lineage()]));
  const suspects = survey.parts.filter((part) => {
    const { element, rect } = part;
    const isWhole = areaOf(intersect(intersect(rect, part.outer.view), survey.picture)) > areaOf(rect) * 0.9;
    if (worded.has(part) || !isShown(part) || !isWhole || element.closest(`${MASKED}, :disabled`)) return false;
    const isWanted = element.matches(CONTROL) || isIcon(part) || isPieceOfControl(part) || isBar(part);
    return isWanted && !survey.isExempt(part) && !isBehindDialog(part, survey);
  });
  return suspects.slice(0, MAX_SUSPECTS).map((part) => {
    const control = [...part.lineage()].find(({ element }) => element.matches(CONTROL));
    const ring = Number(part.element.matches(FIELD));
    const what = isIcon(part) ? "icon" : isBar(part) ? "bar" : "part";
    const name =
      control === part ? nameOfBox(part) : control ? `this ${what} of ${nameOfBox(control)}` : `this ${what}`;
    return {
      ...suspect(part, part.rect, `${capitalize(name)} cannot be seen in forced colours.`),
      // A field may be drawn by a shadow around it.
      ink: { box: grown(toBox(part.rect), ring, ring) },
      gravity: control && !worded.has(control) ? "loses a function" : undefined,
    };
  });
}

/** The share of a box that stands out from the rest of it and from what is around it. */
function inkIn(picture: Picture, { x, y, width, height }: NonNullable<Suspicion["box"]>): number {
  const own = picture.colorsIn({ x, y, width, height });
  const inside = new Map(own.map(({ color, count }) => [color.join(), count]));
  const [ground] = picture
    .colorsIn({ x: x - 2, y: y - 2, width: width + 4, height: height + 4 })
    .map(({ color, count }) => ({ color, count: count - (inside.get(color.join()) ?? 0) }))
    .toSorted((a, b) => b.count - a.count);
  const sum = (colors: typeof own): number => colors.reduce((total, { count }) => total + count, 0);
  return ground ? sum(own.filter(({ color }) => !isIndistinct(color, ground.color))) / Math.max(1, sum(own)) : 0;
}

export const vanishes: Check<"vanishes"> = {
  id: "vanishes",
  firesWhen: "In the mode `forced-colors`, nothing is left to see of a control, a part of one, an icon or a bar.",
  defaultLevel: "warn",
  isForModes: true,
  rank: 95,
  gravity: "loses content",
  isOneCausePer: "style",
  inPage: findWordless,
  confirm: (suspicion, picture) =>
    suspicion.ink && inkIn(picture, suspicion.ink.box) < LEAST_INK ? suspicion : undefined,
  confirmUnforced: ({ ink }, picture) => ink !== undefined && inkIn(picture, ink.box) >= LEAST_INK * 3,
};
