// The checks that need only the page and its picture. Nobody has watched this page load, so its requests are not judged.
import type { GuestWork } from "../../src/protocol/guest.js";
import { CHECKS } from "../checks/registry.js";
import type { InspectionSettings } from "../common/inspection.js";
import { ChromiumDriver } from "../driver/chromium/chromium-driver.js";
import { PortableDriver } from "../driver/portable/portable-driver.js";
import { confirmAll } from "../inspection/confirm.js";
import { inspectFrames, inspectPage } from "../inspection/inspect-page.js";
import { Pixels } from "../inspection/pixels.js";
import { sightsRefuter } from "../inspection/sight.js";

export const checkPage: GuestWork["checkPage"] = async (page, levels, exempt) => {
  const name = page.context().browser()?.browserType().name() ?? "chromium";
  const driver = name === "chromium" ? await ChromiumDriver.attach(page) : new PortableDriver(page);
  try {
    const cssWidth = page.viewportSize()?.width ?? (await driver.evaluate<number>("innerWidth"));
    // Hiding the caret would write to the page's fields.
    const shoot = async (): Promise<Pixels> => new Pixels(await page.screenshot({ caret: "initial" }), cssWidth);
    const settings: InspectionSettings = {
      checks: CHECKS.filter(({ id, isForModes }) => levels[id] !== "off" && !isForModes).map(({ id }) => id),
      exempt,
      failedImages: [],
      expectsErrorPage: false,
      isIdle: true,
      hasActed: true,
      fullHeight: undefined,
    };
    const picture = await shoot();
    const inspection = await inspectPage(driver, settings);
    if (page.frames().length > 1) await inspectFrames(driver, settings, inspection);
    if (inspection.crashes.length > 0) throw new Error(inspection.crashes.join("\n"));
    const observations = await confirmAll(inspection, picture, sightsRefuter(driver, shoot), shoot);
    return { observations, picture: picture.png, cssWidth };
  } finally {
    // It fails only if the page is gone.
    await driver.detach().catch(() => {});
  }
};
