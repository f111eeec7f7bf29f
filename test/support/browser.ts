import { chromium } from "playwright";
import { findBrowser } from "../../src/engine/browser/find-browser.js";
import { STABLE_PICTURES } from "../../src/engine/browser/launch.js";

export async function launch(t, options = {}) {
  const browser = await chromium.launch({
    executablePath: await findBrowser({ headed: false }),
    args: STABLE_PICTURES,
    ...options,
  });
  t.after(() => browser.close());
  return browser;
}
