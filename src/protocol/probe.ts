import type { UserStep } from "../config/schema/steps.js";
import type { Screen } from "../shared/screen.js";
import type { Clickable } from "./clickables.js";
import type { Control } from "./control.js";

export interface Ruling {
  /** Only data is changed by derived states. `unauthorized` sends the session and the shell without credentials. */
  role: "data" | "session" | "shell" | "other";
  /** The evidence, in a few words. */
  reason: string;
  /** It holds even if the same call looked harmless another time. */
  isCertain?: boolean;
}

/** One call that a page made when it was probed. Its answer stays in the thread. */
export interface ProbedCall {
  method: string;
  /** With `*` for each id, and of its query only what names the call. */
  url: string;
  operation: string | undefined;
  /** Set where nothing that the call does on the page could change the decision. */
  ruling: Ruling | undefined;
  /** What its name suggests, which only breaks ties. */
  namedLike: "a session" | "configuration" | "feature flags" | "translations" | undefined;
  /** Undefined for JSON. An answer in any other form can only be held and failed. */
  format: string | undefined;
  status: number | undefined;
  isOnServer: boolean;
  isStream: boolean;
  /** It shares a request with other calls, so its timing says nothing of what depends on it. */
  isBatched: boolean;
  /** Holding it would hold other calls too. */
  isInseparable: boolean;
  /** Nothing is known of its answer's lists and texts. */
  isTooLarge: boolean;
  /** In milliseconds, and only good for comparing the calls of one visit. */
  startedAt: number;
  answeredAt: number;
  /** The page made it only once the state's steps had begun. */
  isAfterSteps?: boolean;
  /** Some other read began only after its answer. */
  isFollowed: boolean;
  /** The page makes it for several records. */
  isRepeated: boolean;
  /** It asks for something by the last part of the page's address. */
  isPagesRecord: boolean;
  /** The HTML already has what it shows. */
  isInHtml: boolean;
  /** The names of its collections that have items, and whether it has any collection at all. */
  collections: string[];
  hasCollection: boolean;
  /** The parts of the page's address that may name one of its items. */
  pageNames: string[];
  /** The page's texts that hold one of its values, and those that hold one from a collection. */
  shownIn: string[];
  listShownIn: string[];
  /** For a stream whose messages are the items: where they have values that were on the screen. */
  itemPaths: string[];
  /** Where its answer has text that was on the screen and may grow. */
  textPaths: string[];
  /** The same, where the values also stand elsewhere as ids. They grow only if no other text can. */
  namePaths: string[];
  /** For each of those, some of the values that were on the screen. */
  shownValues: Record<string, string[]>;
  /** How many items its collections have, here and on all their pages. */
  sizes: number[];
  /** The numbers of an answer that has little else, and so may count another call's list. */
  figures: { path: string; value: number }[];
  /** It has the single row of an aggregate. */
  isAggregate: boolean;
  /** The first keys of its answer. */
  shape: string[];
}

export interface JudgedCall extends ProbedCall, Ruling {
  /** What was seen to leave the page as it is. */
  isIdleWhen?: ("hold" | "fail")[];
}

/** The table row, card or list item that a link stands in. */
export interface Row {
  /** Its heading, or its first text. */
  title: string;
  /** The link holds that text. */
  isTitle: boolean;
  isInTable: boolean;
  /** Of all its links. */
  urls: string[];
}

/** How to get to a link that a page does not have as it loads. */
export interface WayToLink {
  reveal: UserStep[];
  /** Set if a control leads to the address, and no anchor does. */
  press?: UserStep | undefined;
}

export interface Link {
  url: string;
  /** All that names it: its text, labels and titles, and those of its images. */
  text: string;
  /** The classes, ids and icon names of the link and of what is in it. */
  markup?: string;
  /** It asks for a download, a confirmation, or a method other than GET. */
  isAction: boolean;
  /** A press on it made the page write. */
  hasWritten?: boolean;
  /** Its role is that of a button, or it holds one. */
  isButton?: boolean;
  isHidden?: boolean;
  /** It is in the navigation or among tabs, where links lead to different kinds of page. */
  isInMenu?: boolean;
  /** It is in a navigation landmark or a tab list that no row holds. */
  isInNavigation?: boolean;
  isInSitemap?: boolean;
  /** What a user sees of it: its text, or else its picture's file. */
  label?: string;
  row?: Row | undefined;
  /** The app's router has been seen to take it. */
  isRouted?: boolean;
  /** `viewport` counts from the widest. */
  way?: (WayToLink & { viewport?: number }) | undefined;
}

export interface PageOutline {
  isHtml: boolean;
  links: Link[];
  /** These three leave out the landmarks around the content. `parts` has each kind of element with its parent's. */
  parts: string[];
  labels: string[];
  heading: string;
}

export interface SiteFiles {
  /** The text of robots.txt. */
  robots: string;
  /** One sentence for each file that could not be read. */
  problems: string[];
}

export interface Probe extends PageOutline {
  screen: Screen;
  calls: ProbedCall[];
  /** Requests that failed although nothing forced them to. */
  troubles: {
    description: string;
    origin: string;
    mayBeData: boolean;
    /** "Not implemented" is no outage. */ isSteady?: boolean;
  }[];
  longPolls: string[];
  /** No request whose answer was to be changed has failed. */
  hasLiveAnswers: boolean;
  /** Set for a page that is explored. */
  controls?: Control[] | undefined;
  /** Set in a visit of the crawl. */
  clickables?: Clickable[] | undefined;
  /** Set if the visit read the sitemaps. */
  siteFiles?: SiteFiles | undefined;
  /** Why the state's afterNavigate hook, or its steps, did not run to the end. */
  hookProblem: string | undefined;
  /** Why data that comes with the HTML is out of reach, should there be no other. */
  serverReach: string;
  /** The content fingerprint of the page. */
  look: string | undefined;
}

export function keyOfCall({ method, url, operation }: Pick<ProbedCall, "method" | "url" | "operation">): string {
  return [method, url, operation].join(" ");
}
