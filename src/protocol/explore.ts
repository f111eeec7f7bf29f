import type { UserStep } from "../config/schema/steps.js";
import type { Clickable } from "./clickables.js";
import type { Link } from "./probe.js";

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

/** What pressing a control brought onto the screen. */
export interface Change {
  kind: "dialog" | "menu" | "tab" | "panel" | "invalid";
  /** Its first heading, if it has one. */
  title: string;
  /** Its texts without their numbers, those of them that label something, and the kinds of its elements. */
  texts: string[];
  labels: string[];
  parts: string[];
  /** For a dialog: the edges of the screen that it touches, since a drawer is another on each side. */
  edges: string;
  /** It is mostly links, as a group in a side bar does. */
  isLinks: boolean;
}

/** One control to press, and the steps that bring it onto the screen. */
export interface Trial {
  before: UserStep[];
  control: Control;
}

export interface Outcome {
  /** All of them, from the page as it loads. */
  steps: UserStep[];
  change?: Change | undefined;
  /** Those that came with the change. */
  controls: Control[];
  links: Link[];
  /** It led to this address instead. */
  leadsTo?: string | undefined;
  /** Why nothing can be made of it. */
  problem?: string | undefined;
}

export interface Exploration {
  /** Of the page as it loads. */
  controls: Control[];
  /** For the first of the trials. A visit ends when it cannot bring the page back to how it loaded. */
  outcomes: Outcome[];
}

/** What a visit that presses rows and menu items has found. */
export interface ClickThrough {
  links: Link[];
  /** Those that are still to be pressed. A visit ends when it cannot get back to them, or has used up its budget. */
  rest: Clickable[];
  presses: number;
  isOutOfTime: boolean;
}
