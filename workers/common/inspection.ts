// What passes between a capture thread and the checks that run in its page.
import type { ElementFacts, Telling } from "../../src/protocol/element-facts.js";
import type { PictureText } from "../../src/report/picture-texts.js";
import type { Color } from "./colors.js";
import type { Box } from "./page-messages.js";

export interface InspectionSettings {
  /** The one that the checks run in. */
  world?: number;
  /** The ids of those that are on. */
  checks: string[];
  exempt: string[];
  failedImages: string[];
  /** The state expects an error status, and so may show the default page for it. */
  expectsErrorPage: boolean;
  /** The document answered 200, and nothing in the state or its address asks for a "not found" screen. */
  expectsRealPage?: boolean;
  /** The document answered 200, and nothing in the state asks for an error screen. */
  expectsWorkingPage?: boolean;
  /** As /500 is, whose words are then no sign of a crash. */
  isNamedForFailure?: boolean;
  /** The state has failed a request, so trouble is what it should show. */
  forcesFailure?: boolean;
  /** Nothing in the state could have taken its content away. */
  expectsContent?: boolean;
  /** The page is where it was asked for, and nothing in the state asks for a login. Then the words of its address. */
  signedInPlace?: string | undefined;
  /** Every data request was answered well. */
  hasNoTrouble?: boolean | undefined;
  /** A data request answered 401, and none answered well. */
  hasOnlyRefusals?: boolean;
  /** The page has settled, and no request is open or held. */
  isIdle?: boolean;
  /** A state is to be proven by the texts that a person sees. */
  listsCovered?: boolean;
  /** For a derived loading state: what the page says once it has its data. */
  wordingsOnceLoaded?: string[] | undefined;
  /** The JSON that the state's failed requests were answered with. */
  failedAnswers?: string[];
  /** Steps or a hook may have opened something. */
  hasActed?: boolean;
  /** Of the picture, in the page's CSS pixels, if it is taller than the viewport. */
  fullHeight: number | undefined;
}

/** What a check has to say. */
export interface Remark extends Telling {
  message: string;
}

/** A question for the picture: how much of a text shows at one spot. */
export interface Sight {
  /** Finds the text again, for as long as its page lives. */
  world: number;
  node: number;
  box: Box;
  /** Of the whole text. */
  extent: Box;
  /** The text's own, which is no cover. */
  opacity: number;
  must: "show" | "hide";
}

/** A defect as styles and geometry suggest it. The check's `confirm` may still overrule it on the picture. */
export interface Suspicion extends Remark, ElementFacts {
  /** Suspicions of one check with the same cause are reported once. */
  cause: string;
  box?: Box;
  /** Where `confirm` should look in the picture, and the colour of the text there. */
  ink?: { box: Box; color?: Color } | undefined;
  /** It holds only if the picture bears all of these out. */
  sights?: Sight[] | undefined;
}

export interface Inspection {
  /** By the id of their check. */
  suspicions: Record<string, Suspicion[]>;
  /** A message for each check that threw. */
  crashes: string[];
  content: string | undefined;
  tone: { text: Color; ground: Color } | undefined;
  /** The colour of most of the picture, if one has that much of it. */
  ground: Color | undefined;
  /** How many texts the page has outside its landmarks and links. */
  contentTexts: number;
  texts: PictureText[];
  /** With `listsCovered`: the texts in the picture that a box may hide wherever they stand. */
  maybeCovered: [text: string, sights: Sight[]][];
}

/** What a sweep learns of one width. */
export type Causes = { check: string; cause: string; isSlight: boolean }[];

/** The element at a changed place. */
export interface PlaceFacts extends ElementFacts {
  /** Such as `<h1 class="brand">`. */
  name: string;
  /** Of the header, the navigation or the other landmark that it is in. */
  landmark: string | undefined;
}
