import type { CheckId } from "../../workers/checks/registry.js";
import type { CellOptions } from "../config/schema/cell-options.js";
import type { CheckLevels } from "../config/schema/checks.js";
import type { Derivation } from "../config/schema/derive.js";
import type { CellMock } from "../config/schema/mocks.js";
import type { Viewport } from "../config/schema/viewports.js";
import type { Environment } from "../report/environment.js";
import type { Mark } from "../report/known/marks.js";
import type { Fingerprint } from "../report/records.js";
import type { Change, Execution, Failure, Finding, Source } from "../report/schema.js";
import type { RealScreen } from "../shared/screen.js";
import type { ElementFacts, Telling } from "./element-facts.js";
import type { OutageScene } from "./outage.js";
import type { Party } from "./sharing.js";
import type { Visit, VisitSetup } from "./visit.js";

/** What all the cells of one state share. */
export interface PlannedState
  extends VisitSetup, Required<Pick<CellOptions, "mask" | "exempt" | "visual" | "retries">> {
  checks: CheckLevels;
  status: number | undefined;
  derive: Derivation | undefined;
  /** For a derived state: the page with its real data, by viewport, and why it could not be probed. */
  realScreens: Record<string, RealScreen>;
  probeFailure: string | undefined;
  /** For a state that fails requests: what the route's other states answer them with, and whether one leaves them real. */
  siblings?: { answers: CellMock[]; asksServer: boolean };
  /** Where the state is swept: the viewports that have cells of their own. */
  sweepsBetween: Viewport[] | undefined;
}

/** One route in one state, viewport and theme: a visit that is pictured and checked. */
export interface Cell extends Visit, PlannedState {
  /** Its place among the cells that this scan captures. */
  index: number;
  /** Of all that defines it. */
  digest: string;
  /** One for each platform that has one. Absent where the project has no baselines. */
  baselines?: Baseline[] | undefined;
  /** In place of those: the deployment on which a baseline is captured first. */
  against?: Against | undefined;
  /** It is captured on the base commit, only to be compared with. */
  isBase?: boolean;
  /** Its first picture differed from the baseline, and is still in staging. */
  isSecondLook?: boolean;
  /** Set while it may share a load. */
  party?: Party | undefined;
}

export interface Against {
  /** A base URL, which may hold credentials. */
  baseURL: string;
  /** The scanned address that it stands for. */
  ownURL: string;
  /** Set if the other side is a commit, which is served at that same address. */
  commit?: string;
}

export interface Baseline {
  /** Absolute. */
  file: string;
  /** Without one, it counts on every platform. */
  platform?: string | undefined;
  madeOn?: Environment | undefined;
  hasOldMasks?: boolean;
}

export function isOnlyCompared({ otherSide, isBase }: Pick<Cell, "otherSide" | "isBase">): boolean {
  return Boolean(otherSide ?? isBase);
}

/** Only the browser knows its platform, since it may run on another machine. */
export function baselineOn({ baselines = [] }: Cell, environment: Environment | undefined): Baseline | undefined {
  return baselines.find(({ platform }) => platform === undefined || platform === environment?.platform);
}

export interface SeenChange extends Change, ElementFacts {
  /** The same for one change in any cell. */
  key: string;
  title: string;
  /** The same for one change on any page, at one viewport and in one theme. */
  look: string;
  /** All that it consists of, by which it is accepted alone. */
  places: Change["box"][];
}

/** A finding before its level is known. */
export interface Observation extends Omit<Finding, "check" | "level">, ElementFacts, Telling {
  check: CheckId;
  /** The same for one defect at any width. */
  cause?: string;
  /** One for each element that has it, or for each list. */
  marks?: Mark[];
}

/** A defect that resizing showed, and that no viewport has. */
export interface SweptDefect {
  check: CheckId;
  cause: string;
  widths: NonNullable<Finding["widths"]>;
}

/** What a capture job made of its cell. A cell that failed early has little of it. */
export interface Capture {
  hasScreenshot: boolean;
  /** In CSS pixels. */
  pictureHeight?: number | undefined;
  observations: Observation[];
  fingerprint?: Fingerprint;
  /** Set if the page has so little to say that it may be a "not found" screen. */
  sparseContent?: string | undefined;
  /** Set if a request failed, and what the picture shows of that is still to be found out. */
  outageScene?: OutageScene | undefined;
  swept?: SweptDefect[];
  /** Selectors of what lies over the page as it loads. Absent if the state may have brought that itself. */
  overlays?: string[];
  visual?: Execution["visual"];
  changes?: SeenChange[] | undefined;
  /** Of the pixels of both pictures, if they differ. */
  digests?: { baseline: string; picture: string } | undefined;
  /** Those in the baseline, packed. Present if the picture has several changes. */
  baselineTexts?: string | undefined;
  /** Those in the picture, packed. Present if the checks ran. */
  texts?: string;
  /** Of the page's first uncaught error. */
  errorSource?: Source | undefined;
  environment?: Environment;
  hasTrace?: boolean;
  /** On the other deployment: the first data request that failed, even if the cell got no picture. */
  outage?: string | undefined;
}

export function levelOf({ check, spoilsPicture }: Observation, levels: Partial<CheckLevels>): Finding["level"] | "off" {
  const level = levels[check] ?? "off";
  return level === "by effect" ? (spoilsPicture ? "fail" : "warn") : level;
}

/** A verdict on a page that loaded as it should. Any other failure may be the machine's doing. */
export function isOnlyJudged({ code }: Failure): boolean {
  return code === "ASSERTION_FAILED" || code === "VISUAL_CHANGE";
}

/** A request whose effect is not known yet counts, since what a failed cell keeps cannot be fetched later. */
export function hasFailed(cell: Cell, failures: Failure[], capture: Capture | undefined): boolean {
  return (
    failures.length > 0 ||
    (capture?.observations ?? []).some(
      (observation) =>
        levelOf({ spoilsPicture: Boolean(observation.failedCalls), ...observation }, cell.checks) === "fail",
    )
  );
}
