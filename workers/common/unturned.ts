/** Marks an element that keeps its side when the page turns. Its value is an `Unturned` as JSON. */
export const UNTURNED_ATTRIBUTE = "data-statecraft-unturned";

export interface Unturned {
  /** What a person sees of it. */
  effect: "aligned" | "placed" | "touching";
  /** The declaration that names a side, such as "margin-left". */
  property: string;
  side: "left" | "right";
  /** How far it is from where it would be, in CSS pixels. */
  by: number;
}
