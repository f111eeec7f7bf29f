export function one<T extends HTMLElement = HTMLElement>(selector: string): T {
  return document.querySelector(selector) as T;
}

export function all<T extends Element = HTMLElement>(selector: string, root: ParentNode = document): T[] {
  return [...root.querySelectorAll<T>(selector)];
}

export function say(text: string): void {
  one("#position").textContent = text;
}

/** Tells of a link to something that this report does not have. With no text, the notice goes. */
export function sayGone(text = ""): void {
  Object.assign(one("#gone"), { textContent: text, hidden: text === "" });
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
  const values = element.getAttribute(`data-${name}`)?.split(" ") ?? [];
  return name === "status" && element.hasAttribute("data-findings") ? [...values, "findings"] : values;
}
