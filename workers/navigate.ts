import { errors } from "playwright";
import type { CellTask } from "../src/contracts/cell.js";
import { firstLineOf } from "../src/contracts/errors.js";
import type { Session } from "./session.js";

/** Navigates up to DOMContentLoaded, and gives the number of the document that got there. */
export async function navigate({ page, cdp, frame }: Session, { cell, settings }: CellTask): Promise<number> {
  const { url } = cell;
  const timeout = settings.timeouts.navigation;
  let loadedDocument: number | undefined;
  // Counted at the event, since the page may already have moved on when goto returns.
  cdp.once("Page.domContentEventFired", () => (loadedDocument = frame.documents));
  try {
    await page.goto(url, { waitUntil: "domcontentloaded", timeout });
  } catch (cause) {
    const reason =
      cause instanceof errors.TimeoutError
        ? `it did not reach DOMContentLoaded in ${timeout} ms (timeouts.navigation)`
        : (/net::\w+/.exec(firstLineOf(cause))?.[0] ?? firstLineOf(cause).replace("page.goto: ", ""));
    throw new Error(`Could not load ${url}: ${reason}.`, { cause });
  }
  return loadedDocument ?? frame.documents;
}
