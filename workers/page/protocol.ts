// What a capture thread and the code in its page both know.
import type { Theme } from "../../src/contracts/themes.js";

export const RUNTIME_KEY = "statecraft";
export const MOCK_BINDING = "__statecraftMock";
export const DROPPED_ERRORS_MARK = "statecraft:dropped-console-errors:";

export interface RuntimeSettings {
  origin: string;
  theme: Theme;
  sessionStorage: Record<string, string>;
  frozenTime: number | undefined;
  freezesRandom: boolean;
  mockClues: string[];
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface PageReply {
  status: number;
  statusText: string;
  headers: Record<string, string>;
  /** Base64. */
  body: string;
}

export type PageVerdict = "pass" | "hold" | "abort" | PageReply;

export interface PageView {
  /** What keeps the page from being quiet, if anything. */
  waitingFor: string | undefined;
  /** That thing is the DOM itself. */
  isRestless: boolean;
  /** It is blank, or shows a spinner, a skeleton or a loading text. */
  looksUnfinished: boolean;
  isAnimating: boolean;
  nextTimer: { dueIn: number; shortestDelay: number } | undefined;
  /** These two are filled in only on request. Lines of text lose their digits, so that a countdown is no news. */
  lines: string[];
  hasAlert: boolean;
}
