// Whether an element takes clicks, by what the page has done to it.
import { parentOf } from "../clipping.js";

const listening = new WeakSet<EventTarget>();

/** No API lists an element's listeners. */
export function watchClickListeners(): void {
  // oxlint-disable-next-line typescript/unbound-method
  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(add, target: unknown, args: Parameters<EventTarget["addEventListener"]>): void {
      if (args[0] === "click" && target instanceof Element) listening.add(target);
      add.apply(target, args);
    },
  });
}

/** React listens at the root, and gives each element with `onClick` an empty `onclick`. */
export function hasListener(element: Element): boolean {
  return listening.has(element) || Boolean((element as HTMLElement).onclick);
}

function hasPointer(element: Element | undefined): boolean {
  return element !== undefined && getComputedStyle(element).cursor === "pointer";
}

export function takesClicks(element: Element): boolean {
  return (
    hasListener(element) ||
    element.matches("button, [role=button], [role=link], [role=menuitem]") ||
    (hasPointer(element) && !hasPointer(parentOf(element)))
  );
}
