/**
 * A page may save as it goes, and when it is closed the interception may be gone first. So it hears that it is going
 * only where a navigation replaces it.
 */
export function muteClosing(): void {
  let isNavigating = false;
  addEventListener("pageswap", () => (isNavigating = true), true);
  for (const type of ["pagehide", "visibilitychange", "unload", "freeze"])
    addEventListener(type, (event) => event.isTrusted && !isNavigating && event.stopImmediatePropagation(), true);
}
