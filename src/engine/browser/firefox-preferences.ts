// Firefox takes from its preferences what Chromium takes from each context, so each set of these is a launch of its own.
import { builtInMode } from "../../../workers/modes/registry.js";
import type { Visit } from "../../protocol/visit.js";

export type Preferences = Record<string, string | number | boolean>;

const STABLE_PICTURES: Preferences = {
  "general.smoothScroll": false,
  "image.animation_mode": "none",
  "ui.useOverlayScrollbars": 1,
  "ui.scrollbarFadeBeginDelay": 0,
  "ui.scrollbarFadeDuration": 0,
  // A mouse, which can hover.
  "ui.primaryPointerCapabilities": 6,
  "ui.allPointerCapabilities": 6,
  "layout.spellcheckDefault": 0,
  // All contexts share one history.
  "layout.css.visited_links_enabled": false,
  // Several windows run at once, and none is to slow down for being behind another.
  "layout.testing.top-level-always-active": true,
  "dom.min_background_timeout_value": 0,
  "dom.timeout.enable_budget_timer_throttling": false,
};

const PLAIN_NETWORK: Preferences = {
  "dom.security.https_first": false,
  "network.cookie.cookieBehavior": 0,
  "network.http.speculative-parallel-limit": 0,
  "devtools.jsonview.enabled": false,
  // A page that is left must end, and not wait to be shown again.
  "browser.sessionhistory.max_total_viewers": 0,
  "dom.serviceWorkers.enabled": false,
};

/** Firefox turns most of its own traffic off once it is driven. These would start before that. */
const NO_TRAFFIC_OF_ITS_OWN: Preferences = {
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.newtabpage.enabled": false,
  "browser.startup.page": 0,
  "datareporting.policy.dataSubmissionEnabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

/** Each script has its own default size. */
const SCRIPTS = "x-western x-unicode x-cyrillic el he ar ja ko zh-CN zh-TW zh-HK th x-devanagari".split(" ");

export function firefoxPreferences({ isDark, context, rendering }: Visit): Preferences {
  const mode = builtInMode(rendering?.builtIn);
  const { reducedMotion = "reduce", forcedColors } = { ...context, ...mode?.context };
  const sizes = SCRIPTS.flatMap((script): [string, number][] => [
    [`font.size.variable.${script}`, 16 * (mode?.fontScale ?? 1)],
    [`font.size.monospace.${script}`, 13 * (mode?.fontScale ?? 1)],
  ]);
  return {
    ...STABLE_PICTURES,
    ...PLAIN_NETWORK,
    ...NO_TRAFFIC_OF_ITS_OWN,
    ...Object.fromEntries(sizes),
    "layout.css.prefers-color-scheme.content-override": isDark ? 0 : 1,
    "ui.prefersReducedMotion": Number(reducedMotion === "reduce"),
    "browser.display.document_color_use": forcedColors === "active" ? 2 : 1,
  };
}
