// A built-in mode's module is loaded by the main thread, by capture threads and in the page. So it imports nothing of
// Node's, and touches the DOM only inside its functions.
import type { BrowserName } from "../../src/shared/browsers.js";

/** What a mode does in each document of the app. */
export interface PageChange {
  /** Runs once the page has loaded and its steps are taken. `data` has the texts in the answers that it got. */
  onceReady(data: string[]): void;
  /** Runs before a scenario's `assert`, which is written for the plain page. */
  undo?(): void;
}

export interface BuiltInMode<Id extends string = string> {
  id: Id;
  browser?: BrowserName;
  context?: { forcedColors?: "active" };
  /** Multiplies the browser's default font size. */
  fontScale?: number;
  /** Those that it sets on <html>, of which React may warn as it hydrates. */
  attributes?: string[];
  /** The ids of the checks that would only find the mode's own doing. */
  checksOff?: string[];
  /** The page is shown something false from its start, and so may never write. */
  isFalse?: boolean;
  /** It is from the moment of `onceReady`. */
  changesText?: boolean;
  /** Runs before the app's first script. */
  inPage?(): PageChange;
}
