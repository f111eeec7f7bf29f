// The team's own Playwright: its page, and its running test.
import { createRequire } from "node:module";
import type { Page } from "playwright";
import { StatecraftError } from "../shared/errors.js";

interface TestInfo {
  attach(name: string, attachment: { body: Buffer; contentType: string }): Promise<void>;
  annotations: { type: string; description: string }[];
}

export function asPage(given: unknown, user: string): Page {
  if (typeof (given as Partial<Page> | undefined)?.mainFrame === "function") return given as Page;
  throw new StatecraftError(
    "USAGE",
    `${user} takes a page, and got something else, such as a locator.`,
    "Pass it the test's page.",
  );
}

/** From the copy that is loaded already, since Playwright Test refuses to be loaded twice. Outside a test there is none. */
export function runningTest(): TestInfo | undefined {
  for (const [file, loaded] of Object.entries(createRequire(import.meta.url).cache)) {
    if (!/[\\/](playwright[\\/]test\.js|@playwright[\\/]test[\\/]index\.js)$/.test(file)) continue;
    try {
      return (loaded?.exports as { test: { info(): TestInfo } } | undefined)?.test.info();
    } catch {
      // This copy runs no test.
    }
  }
  return undefined;
}
