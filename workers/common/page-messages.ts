// What a capture thread and the code in its page both know.
import type { Theme } from "../../src/config/schema/themes.js";

export const RUNTIME_KEY = "statecraft";
export const MOCK_BINDING = "__statecraftMock";
export const NEEDS_BINDING_MARK = "statecraft:needs-mock-binding";
export const WORKER_STARTED_MARK = "statecraft:worker-started";
export const BLOCKED_WRITE_MARK = "statecraft:blocked-write:";
export const DROPPED_ERRORS_MARK = "statecraft:dropped-console-errors:";
/** Debounces and delayed skeletons are over by then. Toasts, carousels and time-outs are not. */
export const SHORT_MS = 1500;

export interface RuntimeSettings {
  origin: string;
  theme: Theme;
  sessionStorage: Record<string, string>;
  localStorage: Record<string, string>;
  writes: WriteStage;
  frozenTime: number | undefined;
  freezesRandom: boolean;
  mockClues: string[];
  /** A mock changes real answers, or may answer a part of a batch. */
  changesLive: boolean;
  copiesStreams: boolean;
  isStory: boolean;
  /** "free" where a hook will wait for the page. */
  firstPace: Pace;
}

/**
 * How the page's timers and frames run:
 * - `steady`: only those that every visit has time for. The rest waits until the thread steps it.
 * - `polling`: also slow timers, since the page may be waiting for one.
 * - `free`: all, in real time, while a hook or a gate waits for the page.
 * - `still`: none.
 */
export type Pace = "steady" | "polling" | "free" | "still";

/**
 * What a page may send:
 * - `allowed`: anything.
 * - `loading`: all but plain writes, since it may read its data or renew its session in any way.
 * - `acting`: only plain reads.
 * - `closing`: nothing, since the browser may stop asking before the page is gone.
 */
export type WriteStage = "allowed" | "loading" | "acting" | "closing";

export type { Box } from "../../src/shared/boxes.js";

export interface PageReply {
  status: number;
  statusText: string;
  headers: Record<string, string>;
  /** Base64. */
  body: string;
  /** The body does not end after this. */
  staysOpen?: boolean;
  /** The same content, for a WebSocket or an EventSource. */
  messages?: { type: string; data: string }[];
}

/** Ask the real server, and come back with its answer. */
export interface FetchOrder {
  /** What to send in the request's place: its batch, without the calls that mocks answer. */
  instead: PageRequest | undefined;
  isAnonymous: boolean;
  /** Come back with each message instead, as it arrives. */
  isStream: boolean;
}

export interface PageQuestion {
  request: PageRequest;
  /** No adapter on the network will see this request, so a mock has to answer here. */
  mayAnswer: boolean;
  /** The live response, once the page has been told to fetch it. */
  real?: PageReply;
}

/** Whole messages of a live stream. The answer is the text to deliver in their place. */
export interface StreamQuestion {
  request: PageRequest;
  messages: string;
}

export type PageVerdict = "pass" | "hold" | "abort" | FetchOrder | PageReply;

export function isFetchOrder(verdict: PageVerdict): verdict is FetchOrder {
  return typeof verdict === "object" && "isStream" in verdict;
}

export interface StoryStatus {
  isDone: boolean;
  /** As Storybook names it, such as "loading" or "playing". */
  phase: string;
  error: string | undefined;
  /** The names of those that the Storybook has. */
  globals: string[] | undefined;
}

export interface PageView {
  /** What keeps the page from being quiet, if anything. */
  waitingFor: string | undefined;
  /** That thing is the DOM itself. */
  isRestless: boolean;
  /** It is blank, or shows a spinner, a skeleton or a loading text. */
  looksUnfinished: boolean;
  /** Weaker signs of the same, which hold in any language. */
  hintsAtWaiting: boolean;
  hasMotion: boolean;
  untilNextPoll: number;
  /** By address. */
  bodiesBeingRead: string[];
  /** Requests whose end will never be reported: those of workers that are gone, and those that MSW holds. */
  abandoned: string[];
  /** A service worker is being installed, and may be caching the whole site. */
  isPrecaching: boolean;
  /** `shortestWait` adds up the delays in a chain of timers. */
  nextTimer: { dueIn: number; shortestWait: number } | undefined;
  /** These two are filled in only on request. Lines of text lose their digits, so that a countdown is no news. */
  lines: string[];
  hasAlert: boolean;
}

export interface PageRequest {
  url: string;
  method: string;
  /** Names are lowercase. */
  headers: Record<string, string>;
  body: string | undefined;
  /** Playwright's resource type. A WebSocket's address is given with http or https. */
  type: string;
}
