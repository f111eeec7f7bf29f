import type { ElementKind } from "../report/element-kind.js";
import type { Gravity } from "../report/gravity.js";
import type { Clues } from "../report/known/marks.js";
import type { ElementOrigin } from "../report/schema.js";
import type { FailedCall } from "./outage.js";

/** A column of the page that is too narrow for any content. */
export interface Column {
  selector: string;
  width: number;
}

/** What the page tells of an element. */
export interface ElementFacts extends ElementOrigin {
  kind?: ElementKind | undefined;
  /** What it can be recognised by after an edit. */
  looks?: Clues | undefined;
  /** In a list: how many elements of its kind there are. */
  rowsInList?: number | undefined;
  column?: Column | undefined;
  excerpt?: string | undefined;
  /** Where it starts in the picture. */
  top?: number | undefined;
  /** Finds the element again, for as long as its page lives. */
  handle?: { world: number; index: number } | undefined;
}

/** What a check tells of a finding, beyond its message. */
export interface Telling {
  /** What it speaks of, such as a request. A known finding excuses none with another subject. */
  subject?: string | undefined;
  /** How bad it is, in CSS pixels. */
  size?: number | undefined;
  /** In place of its check's. */
  gravity?: Gravity | undefined;
  /** The picture is one of something other than its state. */
  spoilsPicture?: boolean | undefined;
  /** In place of that, where more visits have to decide. */
  failedCalls?: FailedCall[] | undefined;
  /** It holds only if the page says the same when those calls answer 503, and little else. */
  holdsIfLikeOutage?: boolean | undefined;
  /** It holds only if more visits show that none of the page's texts tells of the failure. */
  mayBeTold?: boolean | undefined;
  /** It holds only if a visit with no data has this text too. */
  holdsIfSaidWhenEmpty?: string | undefined;
}
