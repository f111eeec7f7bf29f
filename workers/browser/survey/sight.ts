// Asks the picture how much of a text a person sees. The thread has the text's box painted black and then white, with no
// change to the layout: what differs between those two pictures is what shows of it.
import type { Sight } from "../../common/inspection.js";
import { boxesOver, hasPaintedPseudo } from "./cover.js";
import { toBox } from "./describe.js";
import { enclose, intersect, isSubstantial, type Rect } from "./geometry.js";
import { isBehindDialog } from "./layers.js";
import { liesOver } from "./order.js";
import type { Survey, Text } from "./survey.js";

const HIGHLIGHT = "statecraft-sight";

const nodes: Node[] = [];
const painted = new Set<Document | ShadowRoot>();
let sheet: CSSStyleSheet | undefined;

/** Nothing if the picture cannot tell, as for a spot outside it or a field's value. */
export function sightOf(
  { node, part, lines, fontSize }: Text,
  rect: Rect,
  survey: Survey,
  must: Sight["must"],
): Sight | undefined {
  const pictured = intersect(rect, survey.picture);
  if (!node || part.isRotated || part.element instanceof SVGElement || !isSubstantial(pictured)) return undefined;
  // The paint is as tall as a line, which is more than its letters.
  const whole = enclose(lines);
  const [box, extent] = [
    toBox(pictured),
    toBox({ ...whole, top: whole.top - fontSize / 2, bottom: whole.bottom + fontSize / 2 }),
  ];
  return {
    world: survey.settings.world ?? 0,
    node: nodes.includes(node) ? nodes.indexOf(node) : nodes.push(node) - 1,
    box,
    extent,
    opacity: part.opacity,
    must,
  };
}

/**
 * For a finding that holds only if these texts are plain to see, each at its spot or in its first line. Gives the questions
 * for the picture, or nothing if one is known to be covered.
 */
export function ifSeen(survey: Survey, ...spots: [Text, Rect?][]): { sights: Sight[] } | undefined {
  const sights: Sight[] = [];
  for (const [text, rect = text.pictured[0] ?? text.shown[0]] of spots) {
    const { part } = text;
    if (isBehindDialog(part, survey)) return undefined;
    const boxes = rect ? boxesOver(part, rect, survey) : [];
    const isVeiled = (): boolean =>
      [...part.lineage()].some((each) => each.position !== "static" && hasPaintedPseudo(each));
    if (!rect || (boxes.length === 0 && !isVeiled())) continue;
    const sight = sightOf(text, rect, survey, "show");
    if (sight) sights.push(sight);
    else if (boxes.some((box) => liesOver(box, part) === "yes")) return undefined;
  }
  return { sights };
}

/** With no colour, it takes the paint off again. A highlight is clipped and covered just as its text is. */
export function paintTexts(indexes: number[], color?: string): void {
  const own = (sheet ??= new CSSStyleSheet());
  own.replaceSync(color ? `::highlight(${HIGHLIGHT}) { color: ${color}; background-color: ${color} }` : "");
  const ranges = indexes.flatMap((index) => {
    const node = nodes[index];
    if (!node?.isConnected) return [];
    const slot = (node as globalThis.Text).assignedSlot;
    for (const root of [node, slot ?? node].map((each) => each.getRootNode() as Document | ShadowRoot))
      painted.add(root);
    const range = new Range();
    range.selectNodeContents(node);
    return range;
  });
  for (const root of painted)
    root.adoptedStyleSheets = [...root.adoptedStyleSheets.filter((other) => other !== own), ...(color ? [own] : [])];
  if (color) CSS.highlights.set(HIGHLIGHT, new Highlight(...ranges));
  else CSS.highlights.delete(HIGHLIGHT);
}
