import type { ElementKind } from "../report/causes/identity.js";
import type { ElementOrigin } from "../report/schema.js";

/** What the page tells of an element. */
export interface ElementFacts extends ElementOrigin {
  kind?: ElementKind | undefined;
  excerpt?: string | undefined;
  /** Where it starts in the picture. */
  top?: number | undefined;
  /** Finds the element again, for as long as its page lives. */
  handle?: { world: number; index: number } | undefined;
}
