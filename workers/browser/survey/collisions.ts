// Finds the boxes that are painted over others, and over texts and controls.
import { capitalize, isBehindDialog, isControl, isImage, isPainted, isShown, nameOfBox } from "./boxes.js";
import { paintsGround, stackAt } from "./cover.js";
import { kindOf, suspect, toBox, type Suspect } from "./describe.js";
import { areaOf, Bands, excess, heightOf, intersect, isSubstantial, widthOf, type Rect } from "./geometry.js";
import type { Part } from "./part.js";
import { branchesOf, isOverlay, isStacked, paintsOpaque, staysUnder, TOLERANCE_PX, viewOf } from "./stacking.js";
import type { Survey } from "./survey.js";

const MAX_HIT_TESTS = 400;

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
    if (
      !isSubstantial(rect) ||
      part.display === "table-cell" ||
      !(isImage(part) || isPainted(part) || (part.isOutOfFlow && paintsGround(part))) ||
      !isShown(part)
    )
      return;
    for (const other of this.#boxes.touching(rect)) this.#compareBoxes(other, part);
    if (
      part.layer?.position === "fixed" &&
      paintsGround(part, 0.7) &&
      (part.layer === part || !paintsGround(part.layer, 0.7))
    )
      this.#bars.push(part);
    // Nothing lies beside a box as large as the page.
    if (areaOf(rect) < areaOf(this.#survey.page) * 0.9) this.#boxes.add(rect, part);
  }

  /** A text or a control, which has to stay clear of other boxes. */
  addVictim(part: Part, rect: Rect, name: () => string, least: number): void {
    for (const box of this.#boxes.touching(rect)) {
      const shared = intersect(rect, viewOf(box));
      const isFloating = box.layer !== part.layer;
      if (areaOf(shared) < least || box.element.contains(part.element)) continue;
      const branches = branchesOf(part, box);
      if (!branches || !this.#isOurs(part, box)) continue;
      const isInFlow = !isStacked(branches, Math.min(widthOf(shared), heightOf(shared)));
      if (isInFlow && !isControl(part) && heightOf(shared) >= heightOf(rect) / 2)
        return this.#note(part, box, shared, `${name()} runs into ${nameOfBox(box)}.`, true);
      if (isInFlow || (isFloating && !staysUnder(part, rect, box)) || !this.#hides(box, part, shared, branches))
        continue;
      return this.#note(
        part,
        box,
        shared,
        `${name()} is covered by ${nameOfBox(box)}${isFloating ? ", and no scrolling frees it" : ""}.`,
        false,
      );
    }
    // At the end of the page, this will be where it is now less what is left to scroll.
    const left = this.#survey.page.bottom - innerHeight;
    const atEnd = { ...rect, top: rect.top - left, bottom: rect.bottom - left };
    const bar =
      left > 0 &&
      !part.layer &&
      this.#bars.find(
        (each) =>
          each.rect.top > innerHeight / 2 && areaOf(intersect(atEnd, each.rect)) >= Math.max(least, areaOf(rect) * 0.6),
      );
    const branches = bar && branchesOf(part, bar);
    if (
      bar &&
      branches &&
      !part.outer.cutter?.scrolls.y &&
      this.#isOurs(part, bar) &&
      !isOverlay(branches[1], this.#survey) &&
      bar.style.pointerEvents !== "none"
    )
      this.#note(part, bar, rect, `${name()} stays under ${nameOfBox(bar)} even at the end of the page.`, false);
  }

  /** What takes its clicks need not be painted at all. */
  testPress(part: Part): void {
    const rect = intersect(viewOf(part), { left: 0, top: 0, right: innerWidth, bottom: innerHeight });
    if (
      areaOf(rect) < areaOf(part.rect) * 0.9 ||
      part.display === "inline" ||
      part.style.pointerEvents === "none" ||
      ++this.#hitTests > MAX_HIT_TESTS
    )
      return;
    const coverAt = (share: number): Part | undefined => {
      const x = rect.left + widthOf(rect) * share;
      const [top] = stackAt({ ...rect, left: x, right: x }, part, this.#survey);
      return top && branchesOf(part, top) && excess({ ...rect, left: x, right: x }, top.rect).x <= 0 ? top : undefined;
    };
    const cover = coverAt(0.5);
    const branches = cover && coverAt(0.1) && coverAt(0.9) && branchesOf(part, cover);
    if (
      !cover ||
      !branches ||
      !this.#isOurs(part, cover) ||
      isOverlay(branches[1], this.#survey) ||
      part.element.matches(":disabled, [tabindex='-1'], [aria-hidden=true]")
    )
      return;
    // A control's own dress, or a link over a whole card, takes the click for it.
    const isDress =
      areaOf(branches[0].at(-1)?.parent?.rect ?? rect) < areaOf(rect) * 4 ||
      cover.element.closest("label, a[href]") !== null;
    if (isDress || branches[1].some(paintsOpaque) || (cover.layer !== part.layer && !staysUnder(part, rect, cover)))
      return;
    this.#note(
      part,
      cover,
      rect,
      `${capitalize(nameOfBox(part))} cannot be pressed, since a transparent <${cover.element.localName}> lies over it.`,
      false,
    );
  }

  #compareBoxes(a: Part, b: Part): void {
    const shared = intersect(viewOf(a), viewOf(b));
    const depth = Math.min(widthOf(shared), heightOf(shared));
    if (depth <= TOLERANCE_PX || a.element.contains(b.element)) return;
    const branches = branchesOf(a, b);
    if (branches && !isStacked(branches, depth) && this.#isOurs(a, b))
      this.#note(
        b,
        a,
        shared,
        `${capitalize(nameOfBox(a))} and ${nameOfBox(b)} are painted over each other, by ${Math.round(depth)} px.`,
        false,
      );
  }

  #isOurs(...parts: Part[]): boolean {
    const areApart = parts.some((part) => part.isInUnrolled) && parts.some((part) => this.#survey.dropOf(part) > 0);
    return !areApart && parts.every((part) => !this.#survey.isExempt(part) && !isBehindDialog(part, this.#survey));
  }

  #hides(box: Part, part: Part, shared: Rect, [own, theirs]: [Part[], Part[]]): boolean {
    if (
      !paintsOpaque(box) ||
      isOverlay(theirs, this.#survey) ||
      own.some((each) => each.isRotated || each.element.getAttribute("aria-hidden") === "true")
    )
      return false;
    // One slide lies on the next, a badge on its icon, and a field's own button in the field.
    const [ownTop, theirTop] = [own.at(-1), theirs.at(-1)] as [Part, Part];
    const isLayer =
      areaOf(intersect(ownTop.rect, box.rect)) > areaOf(ownTop.rect) * 0.9 &&
      box.layer === part.layer &&
      areaOf(box.rect) > areaOf(ownTop.parent?.rect ?? box.rect) * 0.7;
    const isBadge = areaOf(box.rect) < 1200 && theirTop.isOutOfFlow && areaOf(ownTop.parent?.rect ?? box.rect) < 8000;
    if (isLayer || isBadge || ++this.#hitTests > MAX_HIT_TESTS) return false;
    const stack = stackAt(
      intersect(shared, { left: 0, top: 0, right: innerWidth, bottom: innerHeight }),
      part,
      this.#survey,
    );
    const [above, below] = [stack.indexOf(box), stack.findIndex((each) => own.includes(each))];
    if (shared.top < innerHeight && shared.bottom > 0) return above >= 0 && below > above;
    // Off the screen the browser cannot be asked. What is positioned lies over what is not.
    return (
      own.every(({ position }) => position === "static") &&
      theirs.every(({ style }) => !style.zIndex.startsWith("-")) &&
      theirs.some(({ position }) => position !== "static")
    );
  }

  #note(part: Part, other: Part, shared: Rect, message: string, needsInk: boolean): void {
    const pictured = intersect(shared, this.#survey.picture);
    // All that one floating box covers is one defect, and so is all between two neighbours.
    const tops = branchesOf(part, other)?.map((branch) => kindOf(branch.at(-1) as Part)) ?? [];
    const cause = other.layer && other.layer !== part.layer ? kindOf(other.layer) : tops.toSorted().join(" ");
    const ink = needsInk && isSubstantial(pictured) ? { box: toBox(pictured) } : undefined;
    this.found.push({
      ...suspect(part, shared, message, cause),
      ink,
      size: Math.min(widthOf(shared), heightOf(shared)),
    });
  }
}
