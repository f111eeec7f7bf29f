import { QUICK_MS } from "../../common/page-messages.js";
import { looksUnfinished } from "./looks.js";
import { markLoops } from "./loops.js";
import { becomesIdle, nextFrame, sleep } from "./native.js";
import { paintedRoots } from "./shadows.js";
import { finishMotion } from "./time/motion-span.js";
import { untilTimeout } from "./time/outlook.js";
import { setPace } from "./time/pace.js";
import { passTime } from "./time/run-ahead.js";

const VIDEO_TIMEOUT_MS = 2000;
/** Transitions, ripples and the timers that clean up after them. A toast's progress bar takes longer. */
const BRIEF_MS = { animation: 1500, timer: 600 };
const RESIZE_SPAN_MS = 300;
const STILL = `*, *::before, *::after {
  animation-duration: 0s !important; animation-delay: 0s !important;
  transition-duration: 0s !important; transition-delay: 0s !important;
  scroll-behavior: auto !important; caret-color: transparent !important;
}`;

let still: CSSStyleSheet | undefined;
/** The endless animations that have been cancelled. */
const loops: [Animation, AnimationPlayState][] = [];

/** The browser is told not to play these, so one that ends and stays there is given its last value. */
function finishSvgAnimation(animation: SVGAnimationElement): void {
  const read = (name: string): string | undefined => animation.getAttribute(name) ?? undefined;
  const stays = read("fill") === "freeze" || (animation.localName === "set" && !read("dur"));
  const loops = [read("repeatCount"), read("repeatDur")].includes("indefinite");
  const waitsForUser = /click|mouse|focus|key|indefinite/.test(read("begin") ?? "");
  const last =
    read("values")
      ?.split(";")
      .findLast((value) => value.trim()) ?? read("to");
  const [name, target] = [read("attributeName"), animation.targetElement];
  if (!stays || loops || waitsForUser || last === undefined || !name || !target) return;
  const isTransform = animation.localName === "animateTransform";
  const value = isTransform ? `${read("type") ?? "translate"}(${last})` : last.trim();
  target.setAttribute(
    name,
    isTransform && read("additive") === "sum" ? `${target.getAttribute(name) ?? ""} ${value}` : value,
  );
  animation.remove();
}

function finishAnimations(root: Document | ShadowRoot): void {
  const targets = new Set<EventTarget | null | undefined>();
  // A toast often leaves when its progress bar ends, and would then miss the picture.
  root.addEventListener("animationend", (event) => targets.has(event.target) && event.stopImmediatePropagation(), true);
  for (const animation of root.getAnimations()) {
    targets.add((animation.effect as KeyframeEffect | null)?.target);
    if (animation.timeline !== document.timeline) continue;
    if (animation.effect?.getComputedTiming().endTime !== Infinity) {
      if (animation.playbackRate !== 0) animation.finish();
      continue;
    }
    loops.push([animation, animation.playState]);
    animation.cancel();
  }
  root.querySelectorAll<SVGAnimationElement>("animate, animateTransform, set").forEach(finishSvgAnimation);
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

let observersTold: Promise<unknown> | undefined;

/** An observer is first told with the next frame, and that may start motion. */
export function watchObservers(): void {
  for (const { prototype } of [IntersectionObserver, ResizeObserver]) {
    // oxlint-disable-next-line typescript/unbound-method
    prototype.observe = new Proxy(prototype.observe, {
      apply(observe, self, args): void {
        observersTold ??= nextFrame()
          .then(() => sleep(0))
          .then(() => (observersTold = undefined));
        Reflect.apply(observe, self, args);
      },
    });
  }
}

export function finishBriefAnimations(): boolean {
  const isBrief = ({ effect, playState, timeline, playbackRate }: Animation): boolean =>
    playState === "running" &&
    playbackRate !== 0 &&
    timeline === document.timeline &&
    Number(effect?.getComputedTiming().endTime) <= BRIEF_MS.animation;
  const brief = paintedRoots().flatMap((root) => root.getAnimations().filter(isBrief));
  for (const animation of brief) animation.finish();
  return brief.length > 0;
}

/**
 * Ends what is brief, lets the page react to that, and gives whether there was any. Scripted motion gets `span` ms.
 * A page that shows that it loads keeps its timers, since that may be the state.
 */
export async function steadyStep(span: number, firesTimers: boolean): Promise<boolean> {
  setPace("steady");
  await observersTold;
  const brief = firesTimers ? untilTimeout(BRIEF_MS.timer) : undefined;
  const wait = brief !== undefined && !looksUnfinished() ? brief : untilTimeout(QUICK_MS);
  if (wait !== undefined) await passTime(wait);
  const done = [wait !== undefined, finishBriefAnimations(), span > 0 && (await finishMotion(span))];
  if (!done.includes(true)) return false;
  await nextFrame();
  await becomesIdle(250);
  return true;
}

/** Stops the page's time, brings every animation and transition to its end, pauses video, and hides the caret. */
export async function stopMotion(): Promise<void> {
  setPace("still");
  // A constructed sheet, unlike a <style> element, is not subject to the page's CSP.
  const sheet = (still ??= new CSSStyleSheet());
  const roots = paintedRoots();
  for (const root of roots) {
    markLoops(root);
    finishAnimations(root);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets.filter((other) => other !== sheet), sheet];
  }
  sheet.replaceSync(STILL);
  const videos = roots.flatMap((root) => [...root.querySelectorAll("video")]);
  if (videos.length > 0) await Promise.race([Promise.all(videos.map(rewind)), sleep(VIDEO_TIMEOUT_MS)]);
}

/** Undoes `stopMotion` for the animations, so that the next picture finds its spinners again. */
export function resumeMotion(): void {
  still?.replaceSync("");
  // An animation takes its duration back only once the styles are worked out.
  document.getAnimations();
  for (const [animation, state] of loops.splice(0)) animation[state === "paused" ? "pause" : "play"]();
}

/** Lets the page's scripts lay it out for a new width, which they often do after a debounce. */
export async function followResize(): Promise<void> {
  setPace("steady");
  await nextFrame();
  await becomesIdle(250);
  for (let round = 0; round < 3 && (await steadyStep(round === 0 ? RESIZE_SPAN_MS : 0, true)); round++);
}
