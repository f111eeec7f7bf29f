import { over, type Color } from "../../common/colors.js";
import { EVERYWHERE, intersect, isSubstantial, type Rect } from "./geometry.js";
import { parseColor } from "./parse-color.js";

let partsMade = 0;

const NOWHERE: Rect = { left: 0, top: 0, right: 0, bottom: 0 };

/** What limits the painting of an element's content. */
export interface Limits {
  /** Outside this, content is cut off for good. */
  cut: Rect;
  /** Outside this, content is cut off or scrolled away. */
  view: Rect;
  /** The nearest element that cuts. */
  cutter: Part | undefined;
}

const UNLIMITED: Limits = { cut: EVERYWHERE, view: EVERYWHERE, cutter: undefined };

/** A rendered element, with all that the checks need from it and from its ancestors. */
export class Part {
  readonly element: Element;
  readonly parent: Part | undefined;
  /** Its place in the order of the page. */
  readonly index = partsMade++;
  readonly style: CSSStyleDeclaration;
  readonly rect: Rect;
  readonly display: string;
  readonly position: string;
  readonly opacity: number;
  readonly isTransformed: boolean;
  readonly isRotated: boolean;
  /** Its own background, and the colour that it and its ancestors add up to. */
  readonly fill: Color;
  readonly ground: Color;
  readonly hasImage: boolean;
  /** An image, a filter or a blend mode makes `ground` a guess. */
  readonly isGroundUncertain: boolean;
  /** The fixed or sticky element, or the dialog, that it floats with. */
  readonly layer: Part | undefined;
  /** What limits the element itself, and what limits its content. */
  readonly outer: Limits;
  readonly inner: Limits;
  readonly scrolls: { x: boolean; y: boolean };
  /** It is in the top layer, as a modal dialog is. */
  readonly isOnTop: boolean;
  readonly isInUnrolled: boolean;
  readonly #forAbsolute: Limits;
  readonly #forFixed: Limits;

  /** `isUnrolled` is for the panel whose whole content a full-page picture shows. */
  constructor(
    element: Element,
    style: CSSStyleDeclaration,
    parent: Part | undefined,
    canvas: Color,
    isUnrolled: boolean,
  ) {
    this.element = element;
    this.parent = parent;
    this.style = style;
    this.display = style.display;
    this.position = style.position;
    this.rect = element.getBoundingClientRect();
    const { transform, rotate, filter } = style;
    this.isTransformed = transform !== "none" || style.translate !== "none";
    this.isRotated =
      Boolean(parent?.isRotated) ||
      rotate !== "none" ||
      (transform !== "none" && !/^matrix(3d)?\([\d.]+, 0, 0,/.test(transform));
    this.opacity = (parent?.opacity ?? 1) * Number(style.opacity);
    this.fill = parseColor(style.backgroundColor);
    this.ground = over(this.fill, parent?.ground ?? canvas);
    this.hasImage = style.backgroundImage !== "none";
    this.isGroundUncertain =
      this.hasImage || filter !== "none" || (this.fill[3] < 1 && Boolean(parent?.isGroundUncertain));
    this.layer =
      this.position === "fixed" || this.position === "sticky" || element.localName === "dialog" ? this : parent?.layer;

    // Overflow does not clip a positioned element whose containing block is further up.
    this.isOnTop = this.position !== "static" && element.matches(":modal, :popover-open");
    if (!parent || this.isOnTop) this.outer = UNLIMITED;
    else
      this.outer =
        this.position === "fixed"
          ? parent.#forFixed
          : this.position === "absolute"
            ? parent.#forAbsolute
            : parent.inner;
    const overflow = this.#ownOverflow();
    this.scrolls = { x: /auto|scroll/.test(overflow.x), y: /auto|scroll/.test(overflow.y) };
    const inner = this.#limitContent(overflow);
    this.inner = isUnrolled ? { ...inner, view: { ...inner.view, bottom: EVERYWHERE.bottom } } : inner;
    this.isInUnrolled = isUnrolled || Boolean(parent?.isInUnrolled);
    const containsAll = this.isTransformed || filter !== "none" || this.inner.cut === NOWHERE;
    this.#forFixed = containsAll || !parent ? this.inner : parent.#forFixed;
    this.#forAbsolute = containsAll || !parent || this.position !== "static" ? this.inner : parent.#forAbsolute;
  }

  get isRoot(): boolean {
    return this.element === document.documentElement || this.element === document.body;
  }

  get isOutOfFlow(): boolean {
    return this.position === "absolute" || this.position === "fixed";
  }

  /** Itself, then each ancestor. */
  *lineage(): Generator<Part> {
    // oxlint-disable-next-line typescript/no-this-alias
    for (let part: Part | undefined = this; part; part = part.parent) yield part;
  }

  #ownOverflow(): { x: string; y: string } {
    // The root's overflow, or else the body's, belongs to the viewport.
    const isViewport = !this.parent || (this.isRoot && this.parent.style.overflow === "visible");
    if (isViewport || (/^(inline|contents|table-row)/.test(this.display) && !this.display.startsWith("inline-")))
      return { x: "visible", y: "visible" };
    return { x: this.style.overflowX, y: this.style.overflowY };
  }

  #limitContent({ x, y }: { x: string; y: string }): Limits {
    const { outer, rect, style } = this;
    const isClippedAway =
      /^rect\(([01]px,? ?){4}\)/.test(this.isOutOfFlow ? style.getPropertyValue("clip") : "") ||
      /^(inset\((50|100)%|circle\(0)/.test(style.clipPath);
    if (isClippedAway) return { cut: NOWHERE, view: NOWHERE, cutter: this };
    if (x === "visible" && y === "visible") return outer;
    const along = (horizontal: Rect, vertical: Rect): Rect => ({
      left: horizontal.left,
      right: horizontal.right,
      top: vertical.top,
      bottom: vertical.bottom,
    });
    const own = along(x === "visible" ? EVERYWHERE : rect, y === "visible" ? EVERYWHERE : rect);
    const cut = intersect(outer.cut, own);
    if (!isSubstantial(cut)) return { cut: NOWHERE, view: NOWHERE, cutter: this };
    // What can be scrolled to is not cut off.
    return {
      cut: along(this.scrolls.x ? EVERYWHERE : cut, this.scrolls.y ? EVERYWHERE : cut),
      view: intersect(outer.view, own),
      cutter: this,
    };
  }
}
