// The address has the filters and the open cell, and its history entry has the rest of the reader's place.
import { rows } from "./page.js";

export interface Place {
  /** Rows out of sight have only a guessed height, so the place in the grid is kept by a row. */
  row?: number;
  offset?: number;
  view?: string | undefined;
  isZoomed?: boolean;
  spot?: number;
}

export function currentPlace(): Place {
  return (history.state as Place | null) ?? {};
}

export function remember(more: Place): void {
  history.replaceState({ ...currentPlace(), ...more }, "");
}

function rememberScroll(): void {
  const row = rows.findIndex((each) => {
    const group = each.parentElement?.getBoundingClientRect();
    return (group?.bottom ?? 0) > 0 && !each.hidden && each.getBoundingClientRect().bottom > 0;
  });
  remember({ row, offset: rows[row]?.getBoundingClientRect().top ?? -scrollY });
}

export function restoreScroll(tries = 3): void {
  const { row = -1, offset } = currentPlace();
  if (offset === undefined) return;
  // While its route has only a guessed height, a row may lie past the route's end, where another route would show.
  rows[row]?.parentElement?.classList.add("laid-out");
  scrollBy(0, (rows[row]?.getBoundingClientRect().top ?? -scrollY) - offset);
  if (tries > 0) requestAnimationFrame(() => restoreScroll(tries - 1));
}

/** Back undoes a step. Moving from cell to cell is none, so that Back leads to the grid. */
export function setAddress(part: "search" | "hash", value: string, isStep: boolean): void {
  const url = new URL(location.href);
  url[part] = value;
  if (url.href !== location.href) history[isStep ? "pushState" : "replaceState"](currentPlace(), "", url);
}

export function startAddress(): void {
  history.scrollRestoration = "manual";
  for (const event of ["scrollend", "beforeunload"]) window.addEventListener(event, rememberScroll);
}
