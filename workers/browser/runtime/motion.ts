import { allRoots, sleep } from "./native.js";

const VIDEO_TIMEOUT_MS = 2000;
const STILL = `*, *::before, *::after {
  animation-duration: 0s !important; animation-delay: 0s !important;
  transition-duration: 0s !important; transition-delay: 0s !important;
  scroll-behavior: auto !important; caret-color: transparent !important;
}`;

function finishAnimations(root: Document | ShadowRoot): void {
  const targets = new Set<EventTarget | null | undefined>();
  // A toast often leaves when its progress bar ends, and would then miss the picture.
  root.addEventListener("animationend", (event) => targets.has(event.target) && event.stopImmediatePropagation(), true);
  for (const animation of root.getAnimations()) {
    targets.add((animation.effect as KeyframeEffect | null)?.target);
    if (animation.timeline !== document.timeline) continue;
    if (animation.effect?.getComputedTiming().endTime === Infinity) animation.cancel();
    else if (animation.playbackRate !== 0) animation.finish();
  }
  for (const animation of root.querySelectorAll<SVGElement>("animate, animateTransform, animateMotion")) {
    animation.ownerSVGElement?.pauseAnimations();
    animation.ownerSVGElement?.setCurrentTime(0);
  }
}

/** A playing video goes back to its first frame. One that the page has paused stays where it is. */
async function rewind(video: HTMLVideoElement): Promise<void> {
  if (video.error || (video.paused && !video.ended && !(video.autoplay && video.readyState < video.HAVE_ENOUGH_DATA)))
    return;
  const event = (name: string): Promise<unknown> =>
    new Promise((resolve) => video.addEventListener(name, resolve, { once: true }));
  video.pause();
  if (video.srcObject || video.networkState === video.NETWORK_NO_SOURCE) return;
  if (video.readyState < video.HAVE_CURRENT_DATA) await event("loadeddata");
  video.currentTime = 0;
  await event("seeked");
}

/** Brings every animation and transition to its end, pauses video, and hides the caret. */
export async function stopMotion(): Promise<void> {
  // A constructed sheet, unlike a <style> element, is not subject to the page's CSP.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STILL);
  const roots = allRoots();
  for (const root of roots) {
    finishAnimations(root);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  }
  const videos = roots.flatMap((root) => [...root.querySelectorAll("video")]);
  if (videos.length > 0) await Promise.race([Promise.all(videos.map(rewind)), sleep(VIDEO_TIMEOUT_MS)]);
}
