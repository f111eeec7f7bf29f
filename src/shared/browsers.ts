export const BROWSER_NAMES = ["chromium", "firefox", "webkit"] as const;

export type BrowserName = (typeof BROWSER_NAMES)[number];

export const BROWSER_TITLES: Record<BrowserName, string> = {
  chromium: "Chromium",
  firefox: "Firefox",
  webkit: "WebKit",
};
