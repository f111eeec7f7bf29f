import { chromium } from "playwright";
import { findBrowser } from "../../src/pipeline/capture/find-browser.js";

export async function launch(t) {
  const browser = await chromium.launch({ executablePath: await findBrowser({ headed: false }) });
  t.after(() => browser.close());
  return browser;
}
