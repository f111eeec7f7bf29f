// Each action has a key and a button. Moving keeps to the cells that the filters show.
import { copyCommand, current, inspect, inspector, isProblem, nextView, say, toggleZoom } from "./inspector.js";
import { one, shownTiles, tiles, valuesOf, type Tile } from "./page.js";

function find(direction: 1 | -1, isWanted: (tile: Tile) => boolean, wraps = false): Tile | undefined {
  const ordered = direction === 1 ? tiles : tiles.toReversed();
  const place = current ? ordered.indexOf(current) : -1;
  const ahead = [...ordered.slice(place + 1), ...(wraps ? ordered.slice(0, place + 1) : [])];
  return ahead.find((tile) => !tile.element.hidden && isWanted(tile));
}

/** Failures come first. With none, it is the findings that need a look. */
function toFailure(direction: 1 | -1): void {
  const tile =
    find(direction, (each) => valuesOf(each, "status").includes("failed"), true) ?? find(direction, isProblem, true);
  if (tile) inspect(tile);
  else say("No failure or finding");
}

let lastCause = 0;

/** Causes are numbered in the order of the overview. A cell may have several, so the last one visited is kept. */
function toCause(direction: 1 | -1): void {
  const causesOf = (tile: Tile): number[] => valuesOf(tile, "cause").map(Number);
  const shown = shownTiles();
  const causes = [...new Set(shown.flatMap(causesOf))].sort((a, b) => (a - b) * direction);
  const here = current ? causesOf(current) : [];
  const from = here.includes(lastCause) ? lastCause : (here[0] ?? 0);
  const next = causes.find((cause) => (cause - from) * direction > 0) ?? causes[0];
  if (next === undefined) return say("No failure or finding");
  lastCause = next;
  inspect(shown.find((tile) => causesOf(tile).includes(next)));
  const { children } = one(".problems");
  const count = shown.filter((tile) => causesOf(tile).includes(next)).length;
  say(
    `Cause ${next} of ${children.length}: ${children[next - 1]?.firstElementChild?.textContent}, in ${count} ${count === 1 ? "cell" : "cells"}`,
  );
}

const ANYWHERE: Record<string, () => void> = {
  n: () => toFailure(1),
  p: () => toFailure(-1),
  c: () => toCause(1),
  C: () => toCause(-1),
};

const IN_INSPECTOR: Record<string, () => void> = {
  ...ANYWHERE,
  ArrowRight: () => inspect(find(1, () => true)),
  ArrowLeft: () => inspect(find(-1, () => true)),
  ArrowDown: () => inspect(find(1, ({ column }) => column === current?.column)),
  ArrowUp: () => inspect(find(-1, ({ column }) => column === current?.column)),
  z: toggleZoom,
  v: nextView,
  r: () => copyCommand(inspector.querySelector(".rerun")),
  a: () => copyCommand(inspector.querySelector(".approve")),
};

function onKey(event: KeyboardEvent): void {
  const target = event.target as Element;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select")) return;
  const pans = inspector.classList.contains("zoomed") && /Up|Down/.test(event.key);
  if (event.key.startsWith("Arrow") && (pans || target.matches("input, .facts"))) return;
  const action = (inspector.open ? IN_INSPECTOR : ANYWHERE)[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

export function startKeys(): void {
  document.addEventListener("keydown", onKey);
  for (const button of document.querySelectorAll<HTMLElement>("[data-key]")) {
    button.addEventListener("click", () => IN_INSPECTOR[button.dataset.key ?? ""]?.());
  }
}
