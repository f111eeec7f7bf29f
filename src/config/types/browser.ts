export interface StatecraftViewport {
  /** In CSS pixels. */
  width: number;
  /** In CSS pixels. */
  height: number;
  /** Device pixels to a CSS pixel, from 0.25 to 4. Default: 1. */
  deviceScaleFactor?: number | undefined;
  /** Lay the page out as a phone's browser does, by its viewport meta tag. Default: false. */
  isMobile?: boolean | undefined;
  /** Offer touch events. Default: false. */
  hasTouch?: boolean | undefined;
}

/** All of it is in place before the app's first script runs. */
export interface StatecraftTheme {
  /** Names the pictures, and is set as `data-theme` on `<html>`. */
  id: string;
  /** What `prefers-color-scheme` matches. Default: "dark" for the id "dark", and "light" for any other. */
  colorScheme?: "light" | "dark" | undefined;
  /** Class names to add to `<html>`. */
  class?: string | undefined;
  /** Attributes to set on `<html>`. */
  attributes?: Record<string, string> | undefined;
  /** Entries to store for the app's origin. */
  localStorage?: Record<string, string> | undefined;
  /** Cookies to set for the app's origin. */
  cookies?: Record<string, string> | undefined;
  /** Storybook's globals, such as `{ theme: "dark", "backgrounds.value": "dark" }`. Only stories get them. */
  globals?: Record<string, string | number | boolean> | undefined;
}

export interface StatecraftBrowser {
  /** A Chromium, Chrome or Edge. Default: Playwright's build, or else one that is installed. */
  executablePath?: string | undefined;
  /** More command-line flags for it. */
  args?: string[] | undefined;
}
