// Knows a spinner or a skeleton by how it moves, whatever its class is called.
import { LOOPED_ATTRIBUTE } from "../../../src/shared/busy-text.js";

/** A logo or a decoration turns more slowly. */
const LONGEST_TURN_MS = 3000;
const SPINNER_PX = { from: 12, to: 160 };
const LEAST_BAR_PX = 40;

type Loop = "spinner" | "skeleton";

function loopOf({ effect, playState }: Animation): [Element, Loop] | undefined {
  if (!(effect instanceof KeyframeEffect) || !effect.target || playState !== "running") return undefined;
  const { target } = effect;
  const { iterations, duration } = effect.getComputedTiming();
  if (iterations !== Infinity || Number(duration) > LONGEST_TURN_MS || target.textContent.trim()) return undefined;
  const frames = effect.getKeyframes();
  const { width, height } = target.getBoundingClientRect();
  const turns = frames.some(({ transform, rotate }) =>
    /rotate\w*\(-?(3[5-9]\d|720|1turn)|^-?360/.test(String(transform ?? rotate)),
  );
  if (turns)
    return Math.min(width, height) >= SPINNER_PX.from && width <= SPINNER_PX.to ? [target, "spinner"] : undefined;
  const shimmers = frames.some((frame) => Object.keys(frame).some((name) => /^(opacity|background)/.test(name)));
  const isBar =
    width >= LEAST_BAR_PX &&
    height >= 6 &&
    !target.querySelector("img, svg, canvas") &&
    !target.matches("img, svg, canvas");
  return shimmers &&
    isBar &&
    getComputedStyle(target).position !== "absolute" &&
    getComputedStyle(target).filter === "none"
    ? [target, "skeleton"]
    : undefined;
}

export function findLoops(root: Document | ShadowRoot = document): [Element, Loop][] {
  const loops = root.getAnimations().flatMap((animation) => {
    const loop = loopOf(animation);
    return loop ? [loop] : [];
  });
  const drawn = root.querySelectorAll("animateTransform[type=rotate][repeatCount=indefinite]");
  const svgs = [...drawn].flatMap((each) => each.closest("svg") ?? []);
  return [
    ...loops,
    ...svgs
      .filter((svg) => svg.getBoundingClientRect().width <= SPINNER_PX.to)
      .map((svg): [Element, Loop] => [svg, "spinner"]),
  ];
}

/** The checks run when nothing moves any more. */
export function markLoops(root: Document | ShadowRoot): void {
  for (const [element, loop] of findLoops(root)) element.setAttribute(LOOPED_ATTRIBUTE, loop);
}
