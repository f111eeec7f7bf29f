export function one<T extends HTMLElement = HTMLElement>(selector: string): T {
  return document.querySelector(selector) as T;
}

/** Changes the address without a history entry, so that Back leaves the report. */
export function setAddress(part: "search" | "hash", value: string): void {
  const url = new URL(location.href);
  url[part] = value;
  history.replaceState(null, "", url);
}

export interface Tile {
  element: HTMLAnchorElement;
  row: number;
  column: number;
}

export const rows = [...document.querySelectorAll<HTMLTableRowElement>("#grid .row")];

/** In matrix order. */
export const tiles: Tile[] = rows.flatMap((line, row) =>
  [...line.cells].slice(1).flatMap((slot, column) => {
    const element = slot.firstElementChild as HTMLAnchorElement | null;
    return element ? { element, row, column } : [];
  }),
);

export function shownTiles(): Tile[] {
  return tiles.filter(({ element }) => !element.hidden);
}

export function valuesOf({ element }: Tile, name: string): string[] {
  return element.getAttribute(`data-${name}`)?.split(" ") ?? [];
}
