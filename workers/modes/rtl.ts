import { markUnturned } from "../browser/mirror.js";
import type { BuiltInMode, PageChange } from "./mode.js";

/** Those that say `dir="ltr"` for most of the page say it for the app's language. A smaller one means it, as for code. */
function findWrappers(): Element[] {
  const whole = document.body.innerText.length;
  return [...document.querySelectorAll<HTMLElement>("body[dir=ltr i], body [dir=ltr i]")].filter(
    (element) => !element.matches("pre, code") && element.innerText?.length > whole / 2,
  );
}

function inPage(): PageChange {
  /** The app has turned the page itself, and may have a style sheet for each direction. */
  let isAppsOwn = false;
  let wrappers: Element[] = [];
  const observer = new MutationObserver((records) => {
    isAppsOwn ||= records.some(({ target, attributeName }) => attributeName && (target as HTMLElement).dir === "rtl");
    turn();
  });
  function setDirection(direction: "ltr" | "rtl"): void {
    for (const element of [document.documentElement, ...wrappers])
      if (element.getAttribute("dir") !== direction) element.setAttribute("dir", direction);
    observer.takeRecords();
  }
  let root: HTMLElement | undefined;
  function turn(): void {
    if (!document.documentElement) return;
    if (root !== document.documentElement) isAppsOwn ||= (root = document.documentElement).dir === "rtl";
    for (const element of [document.documentElement, ...wrappers])
      observer.observe(element, { attributeFilter: ["dir"] });
    setDirection("rtl");
  }
  // <html> may not exist yet.
  observer.observe(document, { childList: true });
  turn();
  return {
    onceReady() {
      if (!document.body) return;
      wrappers = [...wrappers, ...findWrappers()];
      turn();
      if (!isAppsOwn) markUnturned(setDirection);
    },
  };
}

/** The check `not-mirrored` reports what this marks. */
export const rtl: BuiltInMode<"rtl"> = { id: "rtl", attributes: ["dir"], isFalse: true, inPage };
