// What the browser decides by the layout, and then remembers or tells a script of. No script has to ask for any of it.
import { countChanges } from "../quiet.js";
import { paintedRoots, watchShadowRoots } from "../shadows.js";
import { firstMeasure, noteMeasure } from "./evidence.js";
import { OWN_ATTRIBUTES } from "./snapshot.js";

/** Chromium loads a lazy image once it is at least this near. */
const LAZY_REACH_PX = 1250;
const ON_DEMAND = "[loading=lazy], object, embed";
/** Each with the value at which an element remembers nothing of an earlier layout. */
const REMEMBERING = {
  "position-try-fallbacks": /^(none)?$/,
  "scroll-snap-type": /^(none)?$/,
  "scroll-initial-target": /^(none)?$/,
  "content-visibility": /^(?!auto)/,
};

interface Look {
  box: string;
  /** It would be fetched, were it loaded on demand. */
  isNear: boolean;
  animation: string;
  transition: string;
}

const restyled = new WeakSet<Node>();
const fetched = new Set<Element>();
let changesAtScroll: number | undefined;
let firstLooks = new Map<Element, Look>();

function noteRestyling(records: MutationRecord[]): void {
  for (const { target, attributeName } of records)
    if (!OWN_ATTRIBUTES.includes(attributeName ?? "")) restyled.add(target);
}

const observer = new MutationObserver(noteRestyling);

/** Call it once the theme is on, which restyles nothing that was drawn. */
export function forgetRestyling(): void {
  observer.takeRecords();
}

export function watchHistory(): void {
  function watch(root: Document | ShadowRoot): void {
    observer.observe(root, { subtree: true, attributes: true });
    for (const type of ["load", "error"])
      root.addEventListener(
        type,
        ({ target }) => target instanceof Element && target.matches(ON_DEMAND) && fetched.add(target),
        true,
      );
    root.addEventListener("scroll", () => (changesAtScroll ??= countChanges()), true);
  }
  watch(document);
  watchShadowRoots(watch);
}

/** A transition needs a change of style, which an attribute of its own or of an ancestor brings. */
function mayHaveTransitioned(node: Node | null): boolean {
  return (
    node !== null && (restyled.has(node) || mayHaveTransitioned(node.parentNode ?? (node as ShadowRoot).host ?? null))
  );
}

function lookOf(element: Element): Look {
  const style = getComputedStyle(element);
  const [{ x, y, width, height }, isRendered] = [element.getBoundingClientRect(), element.checkVisibility()];
  const moves = (duration: string): boolean => isRendered && /[1-9]/.test(duration);
  if (isRendered)
    for (const [property, forgets] of Object.entries(REMEMBERING))
      if (!forgets.test(style.getPropertyValue(property))) noteMeasure(`A box with ${property} remembers its layout.`);
  return {
    box: [x, y, width, height, style.visibility].join(),
    isNear: isRendered && y <= innerHeight + LAZY_REACH_PX,
    animation: isRendered && style.animationName !== "none" ? style.animationName : "",
    transition: moves(style.transitionDuration) && mayHaveTransitioned(element) ? style.transitionProperty : "",
  };
}

function takeLooks(): Map<Element, Look> {
  const elements = paintedRoots().flatMap((root) => [...root.querySelectorAll("*")]);
  return new Map(elements.map((element) => [element, lookOf(element)]));
}

/** Call it once the first cell is pictured. Readiness may have scrolled it, where it will not scroll another. */
export function endHistory(): void {
  observer.disconnect();
  if ((changesAtScroll ?? countChanges()) !== countChanges()) noteMeasure("The page reacts to being scrolled.");
  if ([...fetched].some(({ isConnected }) => !isConnected))
    noteMeasure("A lazy image or frame is replaced once it loads.");
}

export function noteFirstLooks(): void {
  firstLooks = takeLooks();
}

/** Why the page would have had another history in the cell that it shows now. */
export function findOtherHistory(isResized: boolean): string | undefined {
  const looks = takeLooks();
  if (isResized && firstMeasure()) return firstMeasure();
  for (const [element, now] of looks) {
    const first = firstLooks.get(element) ?? now;
    if (first.box !== now.box && firstMeasure()) return `${firstMeasure()} The theme moves a box.`;
    if (fetched.has(element) && first.isNear && !now.isNear) return "A lazy image or frame loads in only some cells.";
    // One that starts only now tells the page as it would have.
    if ((first.animation !== "" && first.animation !== now.animation) || first.transition !== now.transition)
      return "An animation or a transition runs in only some cells, and a script may wait for it.";
  }
  return undefined;
}
