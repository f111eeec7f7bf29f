// What a capture thread and the code in its page both know.
import type { Theme } from "../../src/config/schema/themes.js";
import type { ThemeMarks } from "./theme-marks.js";

export const RUNTIME_KEY = "statecraft";
export const MODE_KEY = "statecraft.mode";
/** The address follows it. */
export const REQUEST_FAILED_MARK = "statecraft:request-failed:";
export const WORKER_REFUSED_MARK = "statecraft:worker-refused";
/** What a stack trace calls our code in the page. */
export const RUNTIME_SCRIPT = "statecraft-runtime";
export const THREAD_BINDING = "__statecraftAsk";
export const NEEDS_BINDING_MARK = "statecraft:needs-binding";
export const WORKER_STARTED_MARK = "statecraft:worker-started";
export const DROPPED_ERRORS_MARK = "statecraft:dropped-console-errors:";
/** Then "= " and a password, or "+ " and one that is the last with one more key. */
export const PASSWORD_MARK = "statecraft:password";
/** Nobody sees a page as it is before timers this quick have fired. */
export const QUICK_MS = 150;
/** Debounces and delayed skeletons are over by then. Toasts, carousels and time-outs are not. */
export const SHORT_MS = 1500;
/** The longest wait before a first retry. */
export const BACK_OFF_MS = 10_000;
/** Stands for the method of a message on a socket. */
export const SEND_MESSAGE = "SEND";
/** The type of an answer that may never end. */
export const STREAM_TYPE = /event-stream|ndjson|json-?seq|jsonl|stream\+json|x-mixed-replace/;
/** On a replayed answer that must not end. */
export const OPEN_STREAM_HEADER = "x-statecraft-open";
/** In a socket's address or subprotocol. */
export const DEV_SOCKET = /vite-(hmr|ping)|webpack-hmr|_next\/hmr|\/(sockjs-node|ng-cli-ws|storybook-server-channel)/;

export interface RuntimeSettings {
  origin: string;
  theme: Theme;
  /** Set if the load may serve other cells: what their themes differ in. */
  sharedThemes: ThemeMarks | undefined;
  hide: string[];
  css: string[];
  sessionStorage: Record<string, string>;
  localStorage: Record<string, string>;
  /** A write may have to be kept back. */
  isGuarded: boolean;
  /** It is a login whose writes are judged by what was typed and pressed. */
  watchesInput: boolean;
  frozenTime: number | undefined;
  freezesRandom: boolean;
  mockClues: string[];
  /** A mock changes real answers, or may answer a part of a batch. */
  changesLive: boolean;
  copiesStreams: boolean;
  /** The thread plays the server on every socket and EventSource. */
  isReplay: boolean;
  /** A mock answers with `ANY_DATA`. */
  hasAnyData: boolean;
  isStory: boolean;
  /** The page is a test's own, with its own theme. */
  isGuest: boolean;
  /** Set where no script of ours gets into a worker. */
  unpreparedWorkers: "allowed" | "refused" | undefined;
  watchesClickListeners: boolean;
  /** "free" where a hook will wait for the page. */
  firstPace: Pace;
}

/**
 * How the page's timers and frames run:
 * - `steady`: only those that split up work or wait for a layout. The rest waits until the thread moves the clock.
 * - `free`: all, in real time, while a hook or a gate waits for the page.
 * - `still`: none.
 */
export type Pace = "steady" | "free" | "still";

/** What timers and frames have yet to do. Times are milliseconds of the page's clock. */
export interface Outlook {
  hasMotion: boolean;
  /** By then each timer that could be a poll will have fired. 0 if there is none. */
  untilNextPoll: number;
  /** Until the next timer of each kind, by how long its chain has waited. Only `slow` counts intervals. */
  untilTimer: Record<"quick" | "short" | "slow" | "any", number | undefined>;
  /** Of all chains of timeouts, with the delays in each added up. */
  shortestWait: number | undefined;
}

export interface MotionOrder {
  /** How much of the page's time motion gets. */
  span: number;
  /** The span begins with this slice. */
  isFirst: boolean;
  /** A timer is slow if its chain has waited longer than this. */
  slowAfter: number;
  /** Motion that still draws may run past slow timers, which then fire. */
  passesSlowTimers: boolean;
  /** Motion ends this long after the load or the user's last action. */
  stopAt?: number | undefined;
}

export interface MotionReport {
  ran: number;
  hasMore: boolean;
  /** The span is over, and something still moves. */
  hasLoop: boolean;
  /** The page has made a request. */
  hasAsked: boolean;
  /** By now a person has seen the page, so that leaving it is the end of a countdown. */
  isLate?: boolean;
  /** Motion went too far, and should have stopped here. */
  stopAt?: number | undefined;
}

export type { Box } from "../../src/shared/boxes.js";

export interface ChannelMessage {
  type: string;
  /** Base64 if it is binary. */
  data: string;
  isBinary?: boolean | undefined;
  lastEventId?: string | undefined;
}

export interface PageReply {
  status: number;
  statusText: string;
  headers: Record<string, string>;
  /** Base64. */
  body: string;
  /** The body does not end after this. */
  staysOpen?: boolean;
  /** The same content, for a WebSocket or an EventSource. */
  messages?: ChannelMessage[];
  /** Names a replayed channel, and says whether its server closes it after these. */
  channel?: number;
  ends?: boolean;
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

/** A message that the page wants to send. The answer is "send", or the messages to deliver in its place. */
export interface MessageQuestion {
  message: PageRequest;
}

/** A message on a replayed socket. The answer is the messages that follow it. */
export interface ReplayedMessage extends Omit<ChannelMessage, "type"> {
  channel: number;
  protocol: string;
}

export type MessageVerdict = "send" | string[];

/** What a document's scripts have read. */
export interface PageUses {
  clock: boolean;
  cookies: boolean;
}

/** What has been done in a document. */
export interface UserInput {
  typed: string[];
  password: string | undefined;
  /** Names the last click or Enter, as long as the page is where it was then. */
  press: string | undefined;
}

export type PageVerdict = "pass" | "hold" | "abort" | FetchOrder | PageReply;

export function isFetchOrder(verdict: PageVerdict): verdict is FetchOrder {
  return typeof verdict === "object" && "isStream" in verdict;
}

export interface StoryStatus {
  pinnedSize: { width: number; height: number } | undefined;
  isDone: boolean;
  /** As Storybook names it, such as "loading" or "playing". */
  phase: string;
  error: string | undefined;
  /** The names of those that the Storybook has. */
  globals: string[] | undefined;
}

export interface PageView extends Outlook {
  /** What keeps the page from being quiet, if anything. */
  waitingFor: string | undefined;
  /** That thing is the DOM itself. */
  isRestless: boolean;
  /** It is blank, or shows a spinner, a skeleton or a loading text. */
  looksUnfinished: boolean;
  /** Weaker signs of the same, which hold in any language. */
  hintsAtWaiting: boolean;
  /** By address. */
  bodiesBeingRead: string[];
  justSent: string[];
  /** Requests whose end will never be reported: those of workers that are gone, and those that MSW holds. */
  abandoned: string[];
  /** A service worker is being installed, and may be caching the whole site. */
  isPrecaching: boolean;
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
