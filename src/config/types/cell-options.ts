import type { BrowserContextOptions } from "playwright";
import type { StatecraftChecks } from "./checks.js";
import type { StatecraftMock } from "./mock.js";

export interface StatecraftFreeze {
  /** An ISO time with a zone, such as "2026-01-15T09:00:00Z". Default: the real time. */
  time?: string | undefined;
  /** Seed `Math.random` and the random values of `crypto`. Default: false. */
  random?: boolean | undefined;
}

export interface StatecraftTolerance {
  /** How far a pixel's colour may move, from 0 (not at all) to 1 (black to white). Above 0, anti-aliasing does not count. Default: 0. */
  threshold?: number | undefined;
  /** How many pixels may move further than that. Default: 0. */
  maxChangedPixels?: number | undefined;
}

/** Statecraft sets these itself, or they would write cookies and bodies to disk. */
export type ReservedContextOption =
  | "baseURL"
  | "viewport"
  | "colorScheme"
  | "storageState"
  | "javaScriptEnabled"
  | "recordHar"
  | "recordVideo"
  | "logger";

/** What may be set on the config, a route or a state. Lists add up, and for anything else the nearest wins. */
export interface StatecraftCellOptions {
  /** Answers to the page's requests. The first match wins. A state's own mock fails its cell if nothing uses it. */
  mocks?: StatecraftMock[] | undefined;
  /** Known noise: console errors, page errors and requests whose text or URL matches. In a text, `*` is a wildcard. */
  ignore?: (string | RegExp)[] | undefined;
  /** The same time, and the same random numbers, in every cell. */
  freeze?: StatecraftFreeze | undefined;
  /** Playwright selectors of what to paint over in the picture. */
  mask?: string[] | undefined;
  /** CSS selectors of what to take out of the page, such as a cookie banner, also if it comes late. */
  hide?: string[] | undefined;
  /** The text of a style sheet to add to the page. Those of the config, the route and the state all apply. */
  css?: string | undefined;
  /** Capture the whole page, not just the viewport. Default: false. */
  fullPage?: boolean | undefined;
  /** Options for Playwright's `newContext`, such as `locale` and `timezoneId`. */
  context?: Omit<BrowserContextOptions, ReservedContextOption> | undefined;
  /** The level of each check. "warn" reports a finding, and "fail" also fails the cell. */
  checks?: StatecraftChecks | undefined;
  /** CSS selectors of elements that the checks leave alone, with their descendants. */
  exempt?: string[] | undefined;
  /** How far a picture may differ from its baseline. */
  visual?: StatecraftTolerance | undefined;
  /** How often to run a failed cell again. A later pass is marked flaky. Default: 0. */
  retries?: number | undefined;
  /** Also look for layout defects between the viewports, from 320 to 1,920 px. Default: false. */
  sweep?: boolean | undefined;
  /** Whether a page may still write once it has been mocked or acted in. Default: "block". */
  writes?: "block" | "allow" | undefined;
}
