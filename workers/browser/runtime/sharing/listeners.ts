// A load of its own would never be resized or recoloured, so the page is not told that this one is. What it is told of
// the things in view, it would have been told there too, and that is compared.
import { noteMeasure } from "./evidence.js";

/** By target: 0 if it was never in view, and otherwise 1 more than the largest share of it that was. */
type Views = Map<Element, number>;

const NativeIntersectionObserver = IntersectionObserver;
const watched: { options: IntersectionObserverInit | undefined; told: Views; shown?: Views }[] = [];
let twins: IntersectionObserver[] = [];
let isShielded = false;

export function setShielded(isOn: boolean): void {
  isShielded = isOn;
}

function shield(target: EventTarget | null | undefined, types: string[]): void {
  for (const type of types)
    target?.addEventListener(type, (event) => isShielded && event.stopImmediatePropagation(), true);
}

/** Gives each observer that the page makes a callback of ours. */
function wrapCallbacks(name: string, wrap: (options: never) => (entries: never) => boolean): void {
  const native = Reflect.get(window, name) as new (...args: unknown[]) => object;
  const construct = (_: unknown, [callback, options]: [unknown, never], subclass: typeof native): object => {
    if (typeof callback !== "function") return Reflect.construct(native, [callback], subclass);
    const passes = wrap(options);
    function tell(this: unknown, entries: never, ...rest: unknown[]): void {
      if (passes(entries)) Reflect.apply(callback as () => void, this, [entries, ...rest]);
    }
    return Reflect.construct(native, [tell, options], subclass);
  };
  Reflect.set(window, name, new Proxy(native, { construct }));
}

function noteViews(views: Views, entries: IntersectionObserverEntry[]): void {
  for (const { target, isIntersecting, intersectionRatio } of entries)
    views.set(target, Math.max(views.get(target) ?? 0, isIntersecting ? 1 + Number(intersectionRatio.toFixed(2)) : 0));
}

export function watchListeners(): void {
  shield(window, [
    "resize",
    "orientationchange",
    "transitionrun",
    "transitionstart",
    "transitionend",
    "transitioncancel",
  ]);
  shield(visualViewport, ["resize"]);
  shield(screen.orientation, ["change"]);
  window.matchMedia = new Proxy(window.matchMedia, {
    apply(matchMedia, _, [query]: [string]): MediaQueryList {
      const list = matchMedia.call(window, query);
      shield(list, ["change"]);
      return list;
    },
  });
  wrapCallbacks("MutationObserver", () => () => !isShielded);
  wrapCallbacks("ResizeObserver", () => () => {
    // Being called at all tells the page that the element shows.
    if (!isShielded) noteMeasure("A script has a ResizeObserver.");
    return !isShielded;
  });
  wrapCallbacks("IntersectionObserver", (options: IntersectionObserverInit | undefined) => {
    const told: Views = new Map();
    watched.push({ options, told });
    return (entries: IntersectionObserverEntry[]) => (noteViews(told, entries), true);
  });
}

/** Starts to note what the page's observers would be told in this cell alone. */
export function watchViewsAnew(): void {
  for (const twin of twins) twin.disconnect();
  twins = watched.map((each) => {
    const shown: Views = (each.shown = new Map());
    const twin = new NativeIntersectionObserver((entries) => noteViews(shown, entries), each.options);
    for (const target of each.told.keys()) twin.observe(target);
    return twin;
  });
}

export function wasToldOfOtherViews(): boolean {
  return watched.some(({ told, shown }) => [...told].some(([target, view]) => view !== shown?.get(target)));
}
