// What a page shows, boiled down for comparing it with its siblings.
import { groupBy } from "../../../src/shared/group-by.js";
import type { Color } from "../../common/colors.js";
import type { Inspection } from "../../common/inspection.js";
import { areaOf, intersect, isSubstantial } from "./geometry.js";
import type { Survey, Text } from "./survey.js";

const TIME_OF_DAY = /\b\d{1,2}:\d\d(:\d\d(\.\d+)?)?/g;

/** Equal for two pages that differ only in a clock, or in how far a script has turned a spinner. */
export function contentOf({ parts, picture }: Survey, pictured: Text[]): string | undefined {
  const visible = parts.filter(
    (part) => part.opacity >= 0.05 && isSubstantial(intersect(intersect(part.rect, part.outer.view), picture)),
  );
  if (
    visible.some(
      ({ element }) =>
        element.matches("canvas, video, iframe, embed, object") ||
        (element.localName.includes("-") && !element.shadowRoot),
    )
  )
    return undefined;
  const shapes = visible.map(({ element, fill, rect, opacity, isRotated, style }) => {
    const attributes = [...element.attributes]
      .filter(({ name }) => !(isRotated && name === "style"))
      .map(({ value }) => value);
    const { checked, value } = element as Partial<HTMLInputElement>;
    const drawing = element.localName === "svg" && !isRotated ? element.innerHTML : "";
    return [
      element.localName,
      attributes,
      fill,
      opacity,
      checked,
      value,
      drawing,
      style.visibility,
      isRotated ? 0 : Math.round(rect.top),
    ];
  });
  const focus = visible.findIndex(({ element }) => element === document.activeElement);
  const hovered = document.querySelectorAll("body :hover").length;
  return JSON.stringify([
    shapes,
    focus,
    hovered,
    pictured.map(({ value, color }) => [value.replace(TIME_OF_DAY, ""), color]),
  ]);
}

/** The colours of the greater part of the text. */
export function toneOf(pictured: Text[]): Inspection["tone"] {
  const amounts = new Map<string, number>();
  for (const { color, part, value } of pictured) {
    const key = JSON.stringify({ text: color, ground: part.ground });
    amounts.set(key, (amounts.get(key) ?? 0) + value.length);
  }
  const [most] = [...amounts].sort((a, b) => b[1] - a[1]);
  return most && (JSON.parse(most[0]) as { text: Color; ground: Color });
}

const GRID = 10;

/** By the last opaque box at each point of a grid. */
export function groundOf({ parts, picture }: Survey): Color | undefined {
  const grounds = parts.filter(
    (part) => part.isRoot || (part.fill[3] * part.opacity > 0.9 && areaOf(part.rect) > areaOf(picture) / GRID ** 2),
  );
  const points = Array.from({ length: GRID ** 2 }, (_, index) => {
    const [x, y] = [
      ((index % GRID) + 0.5) * (picture.right / GRID),
      (Math.floor(index / GRID) + 0.5) * (picture.bottom / GRID),
    ];
    return grounds.findLast(
      ({ rect, isRoot }) => isRoot || (rect.left <= x && x < rect.right && rect.top <= y && y < rect.bottom),
    )?.ground;
  });
  const most = [...groupBy(points, String).values()].find((same) => same.length > GRID ** 2 / 2);
  return most?.[0];
}
