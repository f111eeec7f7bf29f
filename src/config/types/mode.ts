import type { BrowserContextOptions } from "playwright";
import type { ReservedContextOption } from "./cell-options.js";

/** With the id of a built-in mode, it is that mode with these settings. */
export interface StatecraftMode {
  /** Lowercase letters, digits and single hyphens. It names the mode's pictures. */
  id: string;
  /** Default: "chromium". */
  browser?: "chromium" | "firefox" | "webkit" | undefined;
  /** Such as "de-DE". It sets `navigator.language`, `Accept-Language` and the formats of `Intl`. */
  locale?: string | undefined;
  /** Such as "Asia/Tokyo". */
  timezoneId?: string | undefined;
  /** Cookies to set for the app's origin. */
  cookies?: Record<string, string> | undefined;
  /** Entries to store for the app's origin. */
  localStorage?: Record<string, string> | undefined;
  /** Sent with every request of the page, to any host. */
  headers?: Record<string, string> | undefined;
  /** Added to each page's address, such as `{ lang: "de" }`. */
  query?: Record<string, string> | undefined;
  /** Storybook's globals, such as `{ locale: "de" }`. Only stories get them. */
  globals?: Record<string, string | number | boolean> | undefined;
  /** More options for Playwright's `newContext`. */
  context?: Omit<BrowserContextOptions, ReservedContextOption> | undefined;
  /** The ids of the viewports in which it runs. Default: all. */
  viewports?: readonly string[] | undefined;
  /** The ids of the themes in which it runs. Default: all. */
  themes?: readonly string[] | undefined;
  /** The ids of the states in which it runs. Default: all. */
  states?: readonly string[] | undefined;
}

/** Built in: "firefox", "webkit", "long-text", "large-text", "rtl" and "forced-colors". */
export type StatecraftModes = readonly (string | StatecraftMode)[];
