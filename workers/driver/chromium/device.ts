import type { Device } from "../driver.js";

interface Metrics extends Omit<Device, "isMobile" | "screen"> {
  mobile: boolean;
  screenWidth: number;
  screenHeight: number;
  screenOrientation: { angle: number; type: "landscapePrimary" | "portraitPrimary" };
}

/** The same values that Playwright sets for this device. */
export function metricsOf({ width, height, deviceScaleFactor, isMobile, screen }: Device): Metrics {
  const isUpright = isMobile && screen.width <= screen.height;
  return {
    width,
    height,
    deviceScaleFactor,
    mobile: isMobile,
    screenWidth: screen.width,
    screenHeight: screen.height,
    screenOrientation: {
      angle: isMobile && !isUpright ? 90 : 0,
      type: isUpright ? "portraitPrimary" : "landscapePrimary",
    },
  };
}
