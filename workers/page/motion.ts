/** Brings every animation and transition to its end, and hides the caret. */
export function stopMotion(): void {
  // A constructed sheet, unlike a <style> element, is not subject to the page's CSP.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`*, *::before, *::after {
    animation-duration: 0s !important; animation-delay: 0s !important;
    transition-duration: 0s !important; transition-delay: 0s !important;
    scroll-behavior: auto !important; caret-color: transparent !important;
  }`);

  const roots: (Document | ShadowRoot)[] = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      if (element.shadowRoot) roots.push(element.shadowRoot);
      if (element instanceof SVGSVGElement && element.querySelector("animate, animateTransform, animateMotion")) {
        element.pauseAnimations();
        element.setCurrentTime(0);
      }
    }
    for (const animation of root.getAnimations()) {
      const target = (animation.effect as KeyframeEffect | null)?.target;
      // A toast often leaves when its progress bar ends, and would then miss the picture.
      const mute = (event: Event): void => {
        if (event.target === target) event.stopImmediatePropagation();
      };
      root.addEventListener("animationend", mute, { capture: true });
      if (animation.timeline !== document.timeline) continue;
      if (animation.effect?.getComputedTiming().endTime === Infinity) animation.cancel();
      else if (animation.playbackRate !== 0) animation.finish();
    }
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  }
}
