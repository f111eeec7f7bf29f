/** Something on a page that may open more of it. */
export interface Control {
  /** Finds it again in another visit. */
  key: string;
  /** What a user would call it. Empty for a bare icon. */
  name: string;
  /** All that names it, and the classes and icons of it and its parts. */
  text: string;
  markup: string;
  /** What its markup promises. A "guess" only has a pointer's cursor. */
  kind: "opener" | "tab" | "submit" | "button" | "guess";
  /** Set if it is in a landmark or a menu around the content. It is the same on each page that has that. */
  frameKey: string | undefined;
  /** The same for the controls in one place of a list's items. */
  family: string | undefined;
  isInTable: boolean;
}
