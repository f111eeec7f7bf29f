// Rough readings of what a page shows. They steer how long to wait, and never fail a cell by themselves.
import { BUSY_MARKS, isBusyText, trailsOff } from "../../../src/shared/busy-text.js";
import { unstretched } from "../../common/stretch.js";
import { standsAlone } from "../stands-alone.js";
import { findLoops } from "./loops.js";

const ALERTS = '[role="alert"], [class*="toast" i], [class*="snackbar" i]';

export function isInView(element: Element): boolean {
  const { top, left, bottom, right } = element.getBoundingClientRect();
  const isInside = bottom >= 0 && right >= 0 && top < innerHeight && left < innerWidth;
  return isInside && element.checkVisibility({ visibilityProperty: true });
}

function hasArea(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 1 && height > 1 && isInView(element) && element.checkVisibility({ opacityProperty: true });
}

function textLines(): string[] {
  const body: HTMLElement | null = document.body;
  return unstretched(body?.innerText ?? "")
    .split("\n")
    .filter((line) => line.trim());
}

export function visibleLines(): string[] {
  return [
    ...new Set(
      textLines()
        .slice(-2000)
        .map((line) => line.slice(0, 200).replace(/\d+/g, "")),
    ),
  ];
}

export function busyMarks(): Element[] {
  return [...document.querySelectorAll(BUSY_MARKS), ...findLoops().map(([element]) => element)].filter(hasArea);
}

function hasTrailingText(lines: string[]): boolean {
  const trailing = lines.filter(trailsOff).map((line) => line.trim());
  if (trailing.length === 0) return false;
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) {
    const [start, element] = [node.nodeValue?.trim().toLowerCase(), node.parentElement];
    const isOne = start && trailing.some((line) => line.toLowerCase().startsWith(start));
    if (isOne && element && hasArea(element) && standsAlone(element)) return true;
  }
  return false;
}

export function looksUnfinished(): boolean {
  if (busyMarks().length > 0) return true;
  const lines = textLines();
  if (lines.length > 0) return lines.some(isBusyText) || hasTrailingText(lines);
  // With no script there is nothing left to come.
  return (
    document.scripts.length > 0 && ![...document.querySelectorAll("img, canvas, video, iframe, input")].some(hasArea)
  );
}

function spins({ effect, playState }: Animation): boolean {
  if (!(effect instanceof KeyframeEffect) || playState !== "running") return false;
  return effect.getTiming().iterations === Infinity && effect.target !== null && hasArea(effect.target);
}

/** A few words that trail off, or something that goes round and round. */
export function hintsAtWaiting(): boolean {
  const endsInDots = (line: string): boolean => line.length <= 40 && /(…|\.{3})\s*$/.test(line);
  return textLines().some(endsInDots) || document.getAnimations().some(spins);
}

export function hasAlert(): boolean {
  return [...document.querySelectorAll<HTMLElement>(ALERTS)].some((alert) => alert.innerText?.trim() && hasArea(alert));
}
