import { chromium } from "playwright";
import { findBrowser } from "../../src/engine/browser/find-browser.js";

export async function launch(t) {
  const browser = await chromium.launch({ executablePath: await findBrowser({ headed: false }) });
  t.after(() => browser.close());
  return browser;
}
