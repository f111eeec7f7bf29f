// Each action has a key and a button. Moving keeps to the cells that the filters show.
import { closeInspector, copyCommand, current, inspect, inspector } from "./inspector.js";
import { all, say, shownTiles, tiles, valuesOf, type Tile } from "./page.js";
import { isZoomed, nextView, setZoom, stepSpot } from "./pictures.js";
import { REVIEW_KEYS } from "./review/review.js";

/** The open cell, or else the one with the focus. */
function here(): Tile | undefined {
  return inspector.open ? current : (tiles.find(({ element }) => element === document.activeElement) ?? current);
}

function find(direction: 1 | -1, isWanted: (tile: Tile) => boolean, wraps = false): Tile | undefined {
  const ordered = direction === 1 ? tiles : tiles.toReversed();
  const from = here();
  const place = from ? ordered.indexOf(from) : -1;
  const ahead = [...ordered.slice(place + 1), ...(wraps ? ordered.slice(0, place + 1) : [])];
  return ahead.find((tile) => !tile.element.hidden && isWanted(tile));
}

function toProblem(direction: 1 | -1): void {
  const tile = find(direction, (each) => valuesOf(each, "cause").length > 0, true);
  if (tile) inspect(tile);
  else say("No failure or finding");
}

function move(direction: 1 | -1, keepsColumn: boolean): void {
  const column = here()?.column;
  const tile = find(direction, (each) => !keepsColumn || column === undefined || each.column === column);
  if (inspector.open) inspect(tile);
  else tile?.element.focus();
}

let lastCause = "";

/** In the order of the overview. A cell may have several, so the last one visited is kept. */
function toCause(direction: 1 | -1): void {
  const shown = shownTiles();
  const present = new Set(shown.flatMap((tile) => valuesOf(tile, "cause")));
  const cards = all(".cause").filter(({ dataset }) => present.has(dataset.cause ?? ""));
  const own = current ? valuesOf(current, "cause") : [];
  const from = cards.findIndex(({ dataset }) => dataset.cause === (own.includes(lastCause) ? lastCause : own[0]));
  const card = cards.at(from < 0 ? Math.min(0, direction) : (from + direction) % cards.length);
  if (!card) return say("No failure or finding");
  lastCause = card.dataset.cause ?? "";
  const cells = shown.filter((tile) => valuesOf(tile, "cause").includes(lastCause));
  inspect(cells[0], lastCause);
  const label = card.querySelector(".labels code")?.textContent;
  say(
    `Cause ${cards.indexOf(card) + 1} of ${cards.length}: ${label}, in ${cells.length} ${cells.length === 1 ? "cell" : "cells"}`,
  );
}

const ANYWHERE: Record<string, () => void> = {
  ...REVIEW_KEYS,
  n: () => toProblem(1),
  p: () => toProblem(-1),
  c: () => toCause(1),
  C: () => toCause(-1),
  ArrowRight: () => move(1, false),
  ArrowLeft: () => move(-1, false),
  ArrowDown: () => move(1, true),
  ArrowUp: () => move(-1, true),
};

const IN_INSPECTOR: Record<string, () => void> = {
  ...ANYWHERE,
  Escape: closeInspector,
  o: () => stepSpot(1),
  O: () => stepSpot(-1),
  z: () => setZoom(!isZoomed()),
  v: nextView,
  r: () => copyCommand(inspector.querySelector(".rerun")),
  a: () => copyCommand(inspector.querySelector(".approve")),
};

/** Outside the grid, up and down scroll the page. */
function keepsArrow({ key, target }: KeyboardEvent): boolean {
  const isVertical = /Up|Down/.test(key);
  if ((target as Element).matches("select, input, .facts")) return true;
  return isVertical && (inspector.open ? isZoomed() : !(target as Element).matches(".tile"));
}

function onKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || (event.key.startsWith("Arrow") && keepsArrow(event))) return;
  // A held key would decide on causes that nobody has seen.
  if (event.repeat && event.key in REVIEW_KEYS) return;
  const action = (inspector.open ? IN_INSPECTOR : ANYWHERE)[event.key];
  // A select that still has the focus would take any letter for the start of an option.
  if (action || (event.key.length === 1 && event.key in IN_INSPECTOR && (event.target as Element).matches("select")))
    event.preventDefault();
  action?.();
}

export function startKeys(): void {
  document.addEventListener("keydown", onKey);
  for (const button of all("[data-key]"))
    button.addEventListener("click", () => IN_INSPECTOR[button.dataset.key ?? ""]?.());
}
