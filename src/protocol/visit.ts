import type { CellOptions } from "../config/schema/cell-options.js";
import type { Story } from "../config/schema/config.js";
import type { DataOverrides } from "../config/schema/derive.js";
import type { CellMock } from "../config/schema/mocks.js";
import type { UserStep } from "../config/schema/steps.js";
import type { Theme } from "../config/schema/themes.js";
import type { Viewport } from "../config/schema/viewports.js";
import type { CellId } from "../report/cell-id.js";
import type { BrowserName } from "../shared/browsers.js";

/** What all the visits to one state of a route share. */
export interface VisitSetup extends Required<Pick<CellOptions, "context" | "freeze" | "ignore" | "fullPage">> {
  routeId: string;
  routePath: string;
  stateId: string;
  url: string;
  scenario: { source: string; file: string } | null;
  story?: Story;
  ready: string | undefined;
  /** A full URL. */
  endsAt: string | undefined;
  followsNavigation: boolean;
  /** The id of a role, true for the config's own login, or false for none. */
  auth: boolean | string;
  steps: UserStep[];
  allowsWrites: boolean;
  localStorage: Record<string, string>;
  hide: string[];
  /** The nearest last, so that it wins. */
  css: string[];
  data: DataOverrides;
  /** Addresses, without their queries, that probing saw hang while the page had its data. */
  longPolls: string[];
  /** Nearest first. */
  mocks: CellMock[];
}

/** One page to load in a fresh browser context. Every kind of job starts from one. */
export interface Visit extends CellId, VisitSetup {
  viewport: Viewport;
  themeSetup: Theme;
  isDark: boolean;
  /** How a mode draws the page. Only the jobs that picture it get this. */
  rendering?: { browser: BrowserName; builtIn: string | undefined } | undefined;
  /** Set in a mode that changes the app: what the plain cell has in their place. */
  withoutMode?: Pick<Visit, "url" | "context" | "themeSetup"> | undefined;
  /** Stop stepping the page's clock once that has brought something new this often. By the number of steps taken. */
  clockStops?: Record<number, number>;
  /** Its viewport is the one that its story pins, or the config has chosen the story's viewports. */
  isPinned?: boolean;
  /** A blocked request is left unanswered, where it would be failed. */
  holdsBlocked?: boolean;
  /** `record` makes it once more, only to see which values the page makes up. It sends no write. */
  isRepeat?: boolean;
  /** Set on a visit to the deployment that gives the baselines: its base URL. */
  otherSide?: string;
  /** Set there too: the same visit on the scanned side, whose memory it may borrow. */
  mirrors?: Visit;
}

/** The same page, with nothing forced and nothing demanded. */
export function plainVisit(visit: Visit): Visit {
  return {
    ...visit,
    mocks: visit.mocks.filter((mock) => mock.proof === "none" && !mock.live),
    scenario: null,
    steps: [],
    ready: undefined,
    endsAt: undefined,
    followsNavigation: true,
    fullPage: false,
  };
}

export function browserFor({ rendering }: Visit): BrowserName {
  return rendering?.browser ?? "chromium";
}

/** Visits with the same one of these get the same page from the app. */
export function appKeyOf({ mode, withoutMode }: Visit): string | undefined {
  return withoutMode && mode;
}

export const NO_LOADING_SCREEN =
  "This route has no loading screen: the server sends nothing while its data is pending. A streaming boundary, such as loading.tsx or <Suspense>, would give it one.";

export function pixelRatioOf({ viewport, context }: Visit): number {
  return viewport.deviceScaleFactor ?? context.deviceScaleFactor ?? 1;
}

/** Any other header may be a key to the scanned side. */
const HARMLESS_HEADER = /^(accept(-\w+)?|user-agent|dnt|save-data|cache-control)$/i;

/** For the other deployment. HTTP credentials stay only if they name its origin. */
export function withoutCredentials(own: Visit["context"], otherSide: string): Visit["context"] {
  const { httpCredentials, extraHTTPHeaders = {}, ...context } = own;
  const theirs = [httpCredentials ?? []].flat().find(({ origin }) => origin === new URL(otherSide).origin);
  const headers = Object.entries(extraHTTPHeaders).filter(([name]) => HARMLESS_HEADER.test(name));
  return { ...context, ...(theirs && { httpCredentials: theirs }), extraHTTPHeaders: Object.fromEntries(headers) };
}
