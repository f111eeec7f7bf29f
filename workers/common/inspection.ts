import type { CheckId, Observation } from "../../src/config/schema/checks.js";
import type { Color } from "./colors.js";
import type { Box } from "./page-messages.js";

export interface InspectionSettings {
  checks: CheckId[];
  exempt: string[];
  failedImages: string[];
  /** The state expects an error status, and so may show the default page for it. */
  expectsErrorPage: boolean;
  /** Of the picture, in the page's CSS pixels, if it is taller than the viewport. */
  fullHeight: number | undefined;
}

/** What the page suspects. Where styles cannot tell, the picture has the last word. */
export interface Suspicion extends Observation {
  /** Suspicions with the same cause are reported once. */
  cause: string;
  /** It holds only if the picture has no trace of text of this colour in this box. */
  unlessInk?: { box: Box; color: Color };
  /** It holds only if something is painted in this box. */
  ifInk?: Box;
}

export interface Inspection {
  suspicions: Suspicion[];
  /** No text is in sight, so the picture may be empty. */
  mayBeBlank: boolean;
  content: string | undefined;
  tone: { text: Color; ground: Color } | undefined;
}
