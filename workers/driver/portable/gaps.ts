// What a browser cannot do, with the reason that a skipped cell gives.
import type { BrowserContextOptions } from "playwright";
import type { RemoteAddress } from "../../../src/protocol/browser-address.js";
import { BROWSER_TITLES } from "../../../src/shared/browsers.js";

export function findGap(
  { browser, isBridged }: RemoteAddress,
  options: BrowserContextOptions,
  fontScale = 1,
): string | undefined {
  const gaps = {
    "lay a page out as a phone does (isMobile)": browser === "firefox" && options.isMobile,
    "emulate touch (hasTouch)": isBridged && options.hasTouch,
    "emulate a contrast preference (contrast)": isBridged && options.contrast === "more",
    "bypass a content security policy (bypassCSP)": isBridged && options.bypassCSP,
    "change its default font size": browser === "webkit" && fontScale !== 1,
    "force colours": browser === "webkit" && options.forcedColors === "active",
  };
  const [gap] = Object.entries(gaps).find(([, applies]) => applies) ?? [];
  return gap && `${BROWSER_TITLES[browser]} cannot ${gap}.`;
}
