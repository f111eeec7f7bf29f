// Runs the built checks on each sample, in one page of one browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../support/app.js";
import { launch } from "../support/browser.js";
import { built } from "../support/project.js";
import { SAMPLES } from "./samples.js";

const VIEWPORT = { width: 400, height: 300 };

const { ChromiumDriver } = await built("workers/driver/chromium/chromium-driver.js");
const { inspectPage } = await built("workers/inspection/inspect-page.js");
const { confirmAll } = await built("workers/inspection/confirm.js");
const { sightsRefuter } = await built("workers/inspection/sight.js");
const { Pixels } = await built("workers/inspection/pixels.js");

test("each check fires on its defects, and not on their look-alikes", async (t) => {
  const pages = {};
  const app = await serve(t, pages);
  const page = await (await launch(t)).newPage({ viewport: VIEWPORT });
  const driver = await ChromiumDriver.attach(page);
  await driver.watchDocuments(() => {});
  const failedImages: string[] = [];
  page.on("response", (response) => response.ok() || failedImages.push(response.url()));

  async function findingsOn(sample, checks, fullPage, settings) {
    pages["/"] = sample;
    await page.goto(app.url);
    const fullHeight = fullPage ? await driver.evaluate("document.documentElement.scrollHeight") : undefined;
    const shoot = async () => new Pixels(await page.screenshot({ fullPage }), VIEWPORT.width);
    const pixels = await shoot();
    const inspection = await inspectPage(driver, { checks, exempt: [], failedImages, fullHeight, ...settings });
    const found = await confirmAll(inspection, pixels, sightsRefuter(driver, shoot));
    return found.map(({ check }) => check);
  }

  for (const { id, fires, quiet, fullPage, settings } of SAMPLES) {
    const checks = SAMPLES.filter((other) => other.isOnByDefault || other.id === id).map((other) => other.id);
    await t.test(id, async () => {
      const wrong: unknown[] = [];
      for (const sample of [...fires, ...quiet]) {
        const found = (await findingsOn(sample, checks, fullPage, settings)).join();
        if (found !== (fires.includes(sample) ? id : "")) wrong.push([sample, found]);
      }
      assert.deepEqual(wrong, []);
    });
  }
});
