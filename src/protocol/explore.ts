import type { UserStep } from "../config/schema/steps.js";
import type { Clickable } from "./clickables.js";
import type { Control } from "./control.js";
import type { Link } from "./probe.js";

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
