/** A row, a card or a menu item that is no link, and may still lead to a page. */
export interface Clickable {
  /** Finds it again in another visit. A menu's item has the same on each page. */
  key: string;
  /** The same for the items of one list. */
  list: string;
  kind: "row" | "card" | "menu";
  /** The text that is pressed, and what else names it. */
  text: string;
  markup: string;
  isButton: boolean;
  isInNavigation: boolean;
  /** The key of the menu item that brings it onto the screen. */
  opener?: string;
}
