import { pixelRatioOf, type Visit } from "../../src/protocol/visit.js";
import type { Session } from "./session.js";

export function shootViewport({ page, driver }: Session, visit: Visit): Promise<Buffer> {
  const { width, height } = page.viewportSize() ?? visit.viewport;
  return driver.screenshot({
    width,
    height,
    deviceScaleFactor: pixelRatioOf(visit),
    isMobile: visit.viewport.isMobile ?? visit.context.isMobile ?? false,
    screen: visit.context.screen ?? { width, height },
  });
}
