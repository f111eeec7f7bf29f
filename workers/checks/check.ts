// A check's module is loaded by the main thread, by capture threads and in the page. So it imports nothing of
// Node's, and touches the DOM only inside `inPage`.
import type { FailedCall } from "../../src/protocol/outage.js";
import type { CellId } from "../../src/report/cell-id.js";
import type { Gravity } from "../../src/report/gravity.js";
import type { Fingerprint, Traits } from "../../src/report/records.js";
import type { Suspect } from "../browser/survey/describe.js";
import type { Survey } from "../browser/survey/survey.js";
import type { Color } from "../common/colors.js";
import type { Remark, Suspicion } from "../common/inspection.js";
import type { Box } from "../common/page-messages.js";

export interface Picture {
  /** Each colour in a box, or in the whole picture, the most frequent first. It reads every `step`th pixel. */
  colorsIn(box?: Box, step?: number): { color: Color; count: number }[];
}

export interface VisitFacts {
  /** Why settling ran out of time, if it did. */
  unsettled: string | undefined;
  /** Such as "POST https://app.example/api/orders". */
  blockedWrites?: string[] | undefined;
  /** Absent if the cell failed before its picture could be checked. */
  pictured?: {
    requestedURL: string;
    /** Before any step. */
    url: string;
    endsAt: string | undefined;
    status: number | null;
    expectedStatus: number | undefined;
    /** A mock failed a fetch of the app's server. */
    hasForcedServerFailure: boolean;
    /** The state has failed a request, so trouble is what it should show. */
    forcesFailure: boolean;
    /** Such as "GET /api/orders": one that the state has failed, that no retry made good, and of which no dialog told. */
    failedRequest: string | undefined;
    /** Data requests that failed although the state did not ask for that. */
    outages: { description: string; calls: FailedCall[]; isDoubtful?: boolean }[];
    /** A data request answered 401, and no retry made that good. */
    wasRefused: boolean;
    asksForPassword: boolean;
    /** The texts of `alert()` and its kin. */
    dialogs: string[];
  };
}

export interface ComparedCell extends CellId, Pick<Traits, "isDark" | "changedNothing"> {
  fingerprint: Fingerprint;
}

/** The cells of the same route and viewport that come earlier in the matrix. */
export interface EarlierCells {
  otherStates: ComparedCell[];
  otherThemes: ComparedCell[];
}

export interface CellComparer {
  /** Gets the cells in matrix order, and gives the message of a finding on this one. */
  compare(cell: ComparedCell, earlier: EarlierCells): string | undefined;
  /** One warning for the whole scan, asked for only if the check found something. */
  advice?(): string | undefined;
}

export interface Check<Id extends string = string> {
  id: Id;
  /** One or two sentences of Markdown, for the docs and the editor's help. */
  firesWhen: string;
  /** "by effect" fails the cell where the finding has `spoilsPicture`, and warns elsewhere. */
  defaultLevel: "off" | "warn" | "by effect";
  /** A story may do this by design, so it is off there unless the config turns it on. */
  isForWholePages?: boolean;
  /** Its `inPage` does not run in a plain cell. */
  isForModes?: boolean;
  /** The derived states that are meant to do this. */
  isOffIn?: string[];
  /** Without it, a deployment that is broken or lacks the page would pass for a baseline. */
  isNeededOnOtherSide?: boolean;
  /** A cell lists its findings by this, the lowest first. */
  rank: number;

  /** Sorts the causes, unless a finding has its own. Default: "spoils a corner". */
  gravity?: Gravity;
  /** "style" is for a fault in an element's styles, whatever text brought it out. Default: an element and its words. */
  isOneCausePer?: "route" | "style";
  /** Findings for which this gives the same text are one cause, on any route and any element. */
  sharedRoot?(message: string, cell: { name: string; failsRequest: boolean }): string | undefined;
  /** What of a message tells two causes apart, on one route or in the rows of a list. */
  wordsOfCause?(message: string): string;
  /** The checks and failures that it may be a symptom of in the same cell, the likeliest first. */
  followsFrom?: string[];
  /** On one element, a layout finding follows from one with a lower number. */
  layoutDepth?: number;
  followsWhatEndsAtItsEdge?: boolean;
  /** It explains the visual changes that it overlaps, and so cannot be accepted as known. */
  isOfVisualChange?: boolean;

  /** Judges how the visit went. Runs on the capture thread. */
  afterVisit?(facts: VisitFacts): Remark | Remark[] | undefined;

  /** Runs in the page once the picture is taken, and must change nothing there. */
  inPage?(survey: Survey): Suspect[] | Promise<Suspect[]>;
  /** Runs on the capture thread for each suspicion of `inPage`, and gives it back if the picture bears it out. */
  confirm?(suspicion: Suspicion, picture: Picture): Suspicion | undefined;
  /** Runs for what `confirm` has left, on a picture in which the page has its own colours again. */
  confirmUnforced?(suspicion: Suspicion, picture: Picture): boolean;
  /** A package's script that `inPage` needs, as Node would resolve it. It is read only while the check is on. */
  needsScript?: string;
  /** `inPage` also runs in each frame of the page's origin. */
  looksIntoFrames?: boolean;
  /** A sweep runs `inPage` at other widths too. */
  dependsOnWidth?: boolean;
  /**
   * Where to look for a finding's cause: in the CSS rule for a size or a side, for the text's colour or for what is behind it, in
   * the code that supplies the element's content, or nowhere in the element, since the whole page is the wrong one.
   */
  blames?: "size" | "side" | "ink" | "ground" | "content" | "page";
  /** Where one of these checks has a finding, that says it better. */
  yieldsTo?: string[];
  /** What it finds is the cause of all else on the page, so later checks run only if they are `independent`. */
  explainsThePage?: boolean;
  independent?: boolean;
  /** Pictures with this finding all look alike, so they are not compared with other cells. */
  makesPicturesAlike?: boolean;

  /** Runs on the main thread, and makes the comparer for one scan. */
  acrossCells?(): CellComparer;
}
