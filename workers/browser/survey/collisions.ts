// Finds the boxes that are painted over others, and over texts and controls.
import { BUSY_MARKS } from "../../../src/shared/busy-text.js";
import { capitalize, faceOf, isControl, isImage, isPainted, isShown, nameOfBox } from "./boxes.js";
import { boxesOver, paintsGround, viewOf } from "./cover.js";
import { kindOf, quote, suspect, toBox, type Suspect } from "./describe.js";
import { strayIn } from "./fault.js";
import { areaOf, Bands, heightOf, intersect, isSubstantial, widthOf, type Rect } from "./geometry.js";
import { isBehindDialog, isOverlay, scrollsClear } from "./layers.js";
import { branchesOf, liesOver } from "./order.js";
import type { Part } from "./part.js";
import { sightOf } from "./sight.js";
import { areNeighbours, isDressing, isStacked, TOLERANCE_PX } from "./stacking.js";
import type { Survey, Text } from "./survey.js";

const MAX_HIT_TESTS = 400;
/** Boxes that share a thinner strip hide nothing of each other. */
const SLIGHT_PX = 8;

type Branches = [Part[], Part[]];

interface Clash {
  /** The branches of what suffers and of the other box. */
  branches: Branches;
  shared: Rect;
  text?: Text | undefined;
}

const isOpaque = (part: Part): boolean => part.fill[3] * part.opacity >= 0.7;
const depthOf = (rect: Rect): number => Math.min(widthOf(rect), heightOf(rect));

export class Collisions {
  readonly found: Suspect[] = [];
  readonly #survey: Survey;
  readonly #boxes = new Bands<Part>();
  /** What stays on the screen as the page scrolls, and hides what is under it. */
  readonly #bars: Part[] = [];
  #hitTests = 0;

  constructor(survey: Survey) {
    this.#survey = survey;
  }

  addBox(part: Part): void {
    const rect = intersect(viewOf(part), this.#survey.page);
    const isBox = (): boolean => isImage(part) || isPainted(part) || (part.isOutOfFlow && paintsGround(part));
    if (!isSubstantial(rect) || part.display === "table-cell" || !isBox() || !isShown(part)) return;
    for (const other of this.#boxes.touching(rect)) this.#compareBoxes(other, part);
    const { layer } = part;
    if (layer?.position === "fixed" && paintsGround(part, 0.7) && (layer === part || !paintsGround(layer, 0.7)))
      this.#bars.push(part);
    // Nothing lies beside a box as large as the page.
    if (areaOf(rect) < areaOf(this.#survey.page) * 0.9) this.#boxes.add(rect, part);
  }

  /** One line of a text, which has to stay clear of other boxes. */
  addLine(text: Text, line: Rect): void {
    const { part } = text;
    const least = text.fontSize ** 2 * 0.35;
    for (const box of boxesOver(part, line, this.#survey)) {
      const clash = paintsGround(box, 0.7) && this.#clash(part, line, box, least, text);
      if (!clash || this.#isMeant(clash, line)) continue;
      const sight = sightOf(text, clash.shared, this.#survey, "hide");
      if (!sight && !(isOpaque(box) && liesOver(box, part) === "yes")) continue;
      this.#note(clash, `${quote(text.value)} ${this.#coveredBy(box, part)}`, { sights: sight && [sight] });
    }
    for (const box of this.#boxes.touching(line)) {
      const clash = this.#clash(part, line, box, least, text);
      if (!clash || isControl(part) || heightOf(clash.shared) < heightOf(line) / 2) continue;
      if (isStacked(clash.branches, depthOf(clash.shared)) || this.#scrollsClear(clash, line)) continue;
      const sight = sightOf(text, clash.shared, this.#survey, "show");
      const sights = sight && liesOver(box, part) !== "no" ? [sight] : undefined;
      const ink = sight && { box: toBox(clash.shared) };
      this.#note(clash, `${quote(text.value)} runs into ${nameOfBox(box)}.`, { sights, ink, gravity: undefined });
    }
    this.#checkPageEnd(part, line, () => quote(text.value), least);
  }

  /** What counts for a control is whether a press gets there. What takes its clicks need not be painted at all. */
  addControl(part: Part): void {
    const rect = viewOf(part);
    const name = (): string => capitalize(nameOfBox(part));
    this.#checkPageEnd(part, rect, name, areaOf(rect) * 0.4);
    const isUnpressed = part.element.matches(":disabled, [tabindex='-1'], [aria-hidden=true]");
    const isOnScreen = rect.top >= 0 && rect.left >= 0 && rect.bottom <= innerHeight && rect.right <= innerWidth;
    const cover = isOnScreen
      ? this.#takerOfPress(part, rect)
      : boxesOver(part, rect, this.#survey).find((box) => isOpaque(box) && liesOver(box, part) === "yes");
    const clash = cover && this.#clash(part, rect, cover, areaOf(rect) * 0.4);
    if (!clash || this.#isMeant(clash, rect)) return;
    const [own, theirs] = clash.branches;
    const ground = theirs.findLast(isOpaque);
    if (!isSubstantial(intersect(faceOf(part), clash.shared))) return;
    if (ground) return this.#note(clash, `${name()} ${this.#coveredBy(ground, part)}`);
    // The layer of a spinner is there to keep presses off.
    if (cover.element.matches(`${BUSY_MARKS}, :has(${BUSY_MARKS})`)) return;
    // A control's own dress, or a link over a whole card, takes the click for it.
    const isDress =
      areaOf(own.at(-1)?.parent?.rect ?? rect) < areaOf(rect) * 4 || cover.element.closest("label, a[href]");
    if (!isDress && !isUnpressed && areaOf(clash.shared) >= areaOf(part.rect) * 0.8)
      this.#note(clash, `${name()} cannot be pressed, since a transparent <${cover.element.localName}> lies over it.`);
  }

  #takerOfPress(part: Part, rect: Rect): Part | undefined {
    if (part.style.pointerEvents === "none" || ++this.#hitTests > MAX_HIT_TESTS) return undefined;
    const root = part.element.getRootNode() as Document | ShadowRoot;
    const top = root.elementFromPoint((rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2);
    const taker = top ? this.#survey.partOf.get(top) : undefined;
    const theirs = taker && branchesOf(part, taker)?.[1];
    return theirs?.findLast(isOpaque) ?? theirs?.[0];
  }

  /** At the end of the page, a spot will be where it is now less what is left to scroll. */
  #checkPageEnd(part: Part, rect: Rect, name: () => string, least: number): void {
    const left = this.#survey.page.bottom - innerHeight;
    if (left <= 0 || part.layer || part.outer.cutter?.scrolls.y) return;
    const atEnd = { ...rect, top: rect.top - left, bottom: rect.bottom - left };
    const bar = this.#bars.find(
      (each) =>
        each.rect.top > innerHeight / 2 && areaOf(intersect(atEnd, each.rect)) >= Math.max(least, areaOf(rect) * 0.6),
    );
    const branches = bar && bar.style.pointerEvents !== "none" && this.#isOurs(part, bar) && branchesOf(part, bar);
    if (branches && !isOverlay(branches[1], this.#survey))
      this.#note({ branches, shared: rect }, `${name()} stays under ${nameOfBox(bar)} even at the end of the page.`);
  }

  #compareBoxes(a: Part, b: Part): void {
    const clash = this.#clash(b, viewOf(b), a, 0);
    const depth = clash ? depthOf(clash.shared) : 0;
    if (!clash || depth <= TOLERANCE_PX || isStacked(clash.branches, depth) || this.#scrollsClear(clash, viewOf(b)))
      return;
    const message = `${capitalize(nameOfBox(a))} and ${nameOfBox(b)} are painted over each other, by ${Math.round(depth)} px.`;
    this.#note(clash, message, { gravity: depth <= SLIGHT_PX ? "slight" : undefined });
  }

  #clash(part: Part, rect: Rect, box: Part, least: number, text?: Text): Clash | undefined {
    const shared = intersect(rect, viewOf(box));
    if (areaOf(shared) < least || box.element.contains(part.element)) return undefined;
    // A text's own element may hold the box that covers it.
    const branches = branchesOf(part, box) ?? (text && box.isOutOfFlow && box.parent === part && [[part], [box]]);
    return branches && this.#isOurs(part, box) ? { branches, shared, text } : undefined;
  }

  #isOurs(a: Part, b: Part): boolean {
    const survey = this.#survey;
    return !survey.areApart(a, b) && [a, b].every((part) => !survey.isExempt(part) && !isBehindDialog(part, survey));
  }

  #scrollsClear({ branches }: Clash, rect: Rect): boolean {
    return scrollsClear(branches, rect, viewOf(branches[1][0] as Part));
  }

  #isMeant(clash: Clash, rect: Rect): boolean {
    const { branches } = clash;
    if (this.#scrollsClear(clash, rect)) return true;
    // The rows of a virtual list float too, and are no overlays.
    const theirs = areNeighbours(branches) ? branches[1].slice(0, -1) : branches[1];
    return isOverlay(theirs, this.#survey) || isDressing(branches[1][0] as Part, branches);
  }

  #coveredBy(box: Part, part: Part): string {
    return `is covered by ${nameOfBox(box)}${box.layer === part.layer ? "" : ", and no scrolling frees it"}.`;
  }

  #note({ branches: [own, theirs], shared, text }: Clash, message: string, more: Partial<Suspect> = {}): void {
    const [part, other] = [own[0], theirs[0]] as [Part, Part];
    const bar = other.layer === part.layer ? undefined : other.layer;
    // All that one floating box covers is one defect, and so is all between two neighbours.
    const tops = [own, theirs].map((branch) => kindOf(branch.at(-1) as Part));
    const cause = bar ? kindOf(bar) : tops.toSorted().join(" ");
    const culprit = bar ?? strayIn(own, text) ?? strayIn(theirs) ?? theirs.find((each) => each.isOutOfFlow) ?? part;
    const size = depthOf(shared);
    this.found.push({ ...suspect(culprit, shared, message, cause), size, gravity: "loses content", ...more });
  }
}
