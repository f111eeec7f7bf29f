// Which element is at fault, where another is the one that suffers.
import { isImage, isPlaced, nameOfBox } from "./boxes.js";
import { quote } from "./describe.js";
import { enclose, excess, heightOf, intersect, widthOf, type Rect } from "./geometry.js";
import type { Part } from "./part.js";
import { TOLERANCE_PX } from "./stacking.js";
import type { Survey, Text } from "./survey.js";

export interface Culprit {
  part: Part;
  name: string;
  rect: Rect;
}

/** The innermost of a branch that is too large for its parent, or whose text is too large for it. */
export function strayIn(branch: Part[], text?: Text): Part | undefined {
  const sticksOut = (inner: Rect, outer: Rect): boolean => {
    const { x, y } = excess(inner, outer);
    return Math.max(x, y) > TOLERANCE_PX + (text?.fontSize ?? 0) / 2;
  };
  if (text && branch.some(({ rect, display }) => display !== "contents" && sticksOut(enclose(text.shown), rect))) {
    const block = branch.find(({ display }) => display !== "inline" && display !== "contents");
    if (block && sticksOut(enclose(text.shown), block.rect)) return text.part;
  }
  return branch
    .slice(0, -1)
    .find(
      (part) =>
        !isPlaced(part) && part.parent?.display !== "contents" && sticksOut(part.rect, part.parent?.rect ?? part.rect),
    );
}

/** How much of a text cannot be broken into lines. */
function rigidWidthOf({ value, lines, part }: Text): number {
  const width = lines.reduce((sum, line) => sum + widthOf(line), 0);
  if (part.style.textWrapMode === "nowrap") return Math.max(...lines.map(widthOf));
  const longest = (value.slice(0, 2000).match(/[^\s\p{Ideographic}-]+/gu) ?? []).reduce(
    (most, word) => Math.max(most, word.length),
    0,
  );
  return Math.min((width * longest) / Math.min(value.length, 2000), Math.max(...lines.map(widthOf)));
}

/** Firefox gives only the width that came out. An animation tries another, with no change to the DOM. */
function isOtherWidthWhenAuto({ element, rect, parent }: Part): boolean {
  const trial = element.animate({ width: ["auto", "auto"] }, 1000);
  const { width } = element.getBoundingClientRect();
  trial.cancel();
  return Math.abs(width - widthOf(rect)) > 1 && Math.abs(widthOf(rect) - (parent?.element.clientWidth ?? 0)) > 1;
}

function hasSetWidth(part: Part): boolean {
  const { element, style } = part;
  const isLength = (value: unknown): boolean => /^[1-9][\d.]*px$/.test(String(value));
  if (isLength(style.minWidth) || isLength(style.flexBasis) || isImage(part)) return true;
  return "computedStyleMap" in Element.prototype
    ? isLength(element.computedStyleMap().get("width"))
    : isOtherWidthWhenAuto(part);
}

/** The one thing in a box that makes it as wide as it is, if there is one. */
function widenerOf(box: Part, survey: Survey): Culprit | undefined {
  if (hasSetWidth(box)) return undefined;
  const least = widthOf(box.rect) * 0.6;
  const isInside = (part: Part): boolean => {
    for (const each of part.lineage()) {
      if (each === box) return true;
      if (each.isOutOfFlow || (each !== part && each.scrolls.x)) return false;
    }
    return false;
  };
  const fixed = survey.parts.find(
    (part) => part !== box && widthOf(part.rect) >= least && isInside(part) && hasSetWidth(part),
  );
  if (fixed) return { part: fixed, name: nameOfBox(fixed), rect: fixed.rect };
  const [text] = survey.texts
    .filter((each) => !each.isField && widthOf(enclose(each.lines)) >= least * 0.5 && isInside(each.part))
    .toSorted((a, b) => rigidWidthOf(b) - rigidWidthOf(a));
  if (!text || rigidWidthOf(text) < least * 0.8) return undefined;
  return { part: text.part, name: `the text ${quote(text.value)}`, rect: enclose(text.lines) };
}

/** The much wider neighbour on its line, if a part or an ancestor is past a side of `bounds` only because of that. */
function pusherOf(part: Part, bounds: Rect, { partOf }: Survey): Part | undefined {
  for (const each of part.lineage()) {
    if (excess(each.rect, bounds).x <= 0 || each.isOutOfFlow || widthOf(each.rect) > widthOf(bounds) / 2) break;
    const others = [...(each.parent?.element.children ?? [])]
      .slice(0, 50)
      .flatMap((element) => partOf.get(element) ?? [])
      .filter((other) => other !== each && !other.isOutOfFlow && heightOf(intersect(other.rect, each.rect)) > 0)
      .toSorted((a, b) => widthOf(b.rect) - widthOf(a.rect));
    const [widest] = others;
    if (widest && widthOf(widest.rect) > Math.max(widthOf(bounds) / 2, widthOf(each.rect) * 2)) return widest;
  }
  return undefined;
}

/** What makes a part reach past a side of `bounds`, if that is not the part's own size. */
export function culpritOf(part: Part, bounds: Rect, survey: Survey): Culprit | undefined {
  const pusher = pusherOf(part, bounds, survey);
  return widenerOf(pusher ?? part, survey) ?? (pusher && { part: pusher, name: nameOfBox(pusher), rect: pusher.rect });
}
