import { all } from "../page.js";

/** What a reviewer can decide on. */
export interface Item {
  id: string;
  card: HTMLElement;
  title: string;
}

/** In the order of the overview. */
export const items: Item[] = all(".overview .decide").map((buttons) => {
  const card = buttons.closest(".cause, .new-pictures") as HTMLElement;
  return { id: buttons.dataset.id ?? "", card, title: card.querySelector(".reason")?.textContent ?? "" };
});

export function itemOf(id: string | undefined): Item | undefined {
  return items.find((item) => item.id === id);
}
