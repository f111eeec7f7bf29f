// The address has the filters and the open cell, and its history entry has the rest of the reader's place.
import { readScroll, type Scroll } from "./scroll.js";

export interface Place {
  entry?: number;
  scroll?: Scroll;
  view?: string | undefined;
  isZoomed?: boolean;
  spot?: number;
  /** The cause that is up for a decision. */
  item?: string;
}

/** Browsers ignore a page that changes its history too often, as a held key would. Safari allows 100 times in 30 s. */
const WRITE_EVERY_MS = 600;
/** Ordinary steps go into the address at once, so that a reload or a copied link has them. */
const AT_ONCE = { times: 40, withinMs: 30_000 };

/** An entry can no longer be written once Back has left it, so the latest word on each is kept here. */
const places = new Map<number | undefined, Place>();
let place: Place = { entry: Math.random(), ...(history.state as Place | null) };
let url = new URL(location.href);
let timer: ReturnType<typeof setTimeout> | undefined;
let moves: number[] = [];

export const currentPlace = (): Place => place;
export const currentAddress = (): URL => url;

function write(): void {
  clearTimeout(timer);
  timer = undefined;
  history.replaceState(place, "", url);
}

function keepScroll(): void {
  places.set(place.entry, (place = { ...place, scroll: readScroll() }));
}

export function remember(more: Place): void {
  place = { ...place, ...more };
  timer ??= setTimeout(write, WRITE_EVERY_MS);
}

/** Back undoes a step, so call this before the page changes. Moving from cell to cell is none: Back leads to the grid. */
export function setAddress(part: "search" | "hash", value: string, isStep: boolean): void {
  const next = Object.assign(new URL(url), { [part]: value });
  if (next.href === url.href) return;
  if (isStep) {
    keepScroll();
    write();
    history.pushState((place = { ...place, entry: Math.random() }), "", (url = next));
    return;
  }
  url = next;
  moves = moves.filter((time) => performance.now() - time < AT_ONCE.withinMs);
  if (moves.length >= AT_ONCE.times) return remember({});
  moves.push(performance.now());
  write();
}

/** Calls `follow` now, and after each Back and Forward. */
export function startAddress(follow: () => void): void {
  history.scrollRestoration = "manual";
  function leave(): void {
    keepScroll();
    write();
  }
  window.addEventListener("beforeunload", leave);
  document.addEventListener("visibilitychange", () => document.hidden && leave());
  window.addEventListener("popstate", () => {
    clearTimeout(timer);
    timer = undefined;
    keepScroll();
    const stored = history.state as Place | null;
    place = places.get(stored?.entry) ?? { entry: Math.random(), ...stored };
    url = new URL(location.href);
    follow();
  });
  write();
  follow();
}
