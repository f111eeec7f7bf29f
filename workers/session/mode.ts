// The thread's side of a built-in mode.
import type { Page } from "playwright";
import type { Visit } from "../../src/protocol/visit.js";
import { within } from "../../src/shared/time.js";
import { MODE_KEY } from "../common/page-messages.js";
import type { Driver } from "../driver/driver.js";
import type { BuiltInMode, PageChange } from "../modes/mode.js";
import { builtInMode } from "../modes/registry.js";
import { installScript } from "./page-runtime.js";

/** A frame that is out of sight may not answer. */
const FRAME_TIMEOUT_MS = 2000;

export function modeOf({ rendering }: Visit): BuiltInMode | undefined {
  return builtInMode(rendering?.builtIn);
}

/** Firefox has its font size from its launch. */
export async function enterMode(page: Page, { internals }: Driver, visit: Visit): Promise<void> {
  const mode = modeOf(visit);
  if (mode?.inPage) await page.addInitScript(installScript("mode", mode.id, new URL(visit.url).origin));
  if (mode?.fontScale) await internals?.scaleFonts(mode.fontScale);
}

export async function callMode<K extends keyof PageChange>(
  page: Page,
  method: K,
  ...args: Parameters<Required<PageChange>[K]>
): Promise<void> {
  const call = `window[Symbol.for("${MODE_KEY}")]?.${method}?.(...${JSON.stringify(args)})`;
  const inner = page.frames().filter((frame) => frame !== page.mainFrame() && frame.url() !== "");
  await Promise.all([
    page.evaluate(call),
    ...inner.map((frame) =>
      within(
        FRAME_TIMEOUT_MS,
        frame.evaluate(call).catch(() => {}),
      ),
    ),
  ]);
}
