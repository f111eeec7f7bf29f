interface FeaturePolicy {
  features(): string[];
  allowsFeature(name: string): boolean;
}

/** Newer Chromium never fires it, unless the page's policy asks for it, and logs an error for each listener. */
function firesUnload(): boolean {
  const { featurePolicy } = document as { featurePolicy?: FeaturePolicy };
  return !featurePolicy?.features().includes("unload") || featurePolicy.allowsFeature("unload");
}

/**
 * A page may save as it goes, and when it is closed the interception may be gone first. So it hears that it is going
 * only where a navigation replaces it.
 */
export function muteClosing(): void {
  let isNavigating = false;
  addEventListener("pageswap", () => (isNavigating = true), true);
  for (const type of ["pagehide", "visibilitychange", "freeze", ...(firesUnload() ? ["unload"] : [])])
    addEventListener(type, (event) => event.isTrusted && !isNavigating && event.stopImmediatePropagation(), true);
}
