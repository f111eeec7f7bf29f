// Reads what a login has left in a browser.
import type { BrowserContext, Page } from "playwright";
import type { AuthState } from "../config/storage-state.js";
import { readKeys } from "../shared/browser-keys.js";

/** What only an open page of the app can tell. */
export type OfPage = Pick<AuthState, "sessionStorage" | "keys" | "hasLostKey">;

export async function readOfPage(page: Page): Promise<OfPage> {
  const entries = await page.evaluate(() => Object.entries(window.sessionStorage) as [string, string][]);
  const { keys, hasUnreadable } = await readKeys(page);
  return { sessionStorage: Object.fromEntries(entries), keys, ...(hasUnreadable && { hasLostKey: true }) };
}

export async function collectLogin(context: BrowserContext, ofPage: OfPage | undefined): Promise<AuthState> {
  const storageState = await context.storageState({ indexedDB: true });
  const { cookies, origins } = storageState;
  if (cookies.length + origins.length + Object.keys(ofPage?.sessionStorage ?? {}).length === 0)
    throw new Error("It left no cookie and nothing in storage, so no cell would be signed in.");
  return { storageState, sessionStorage: {}, ...ofPage };
}
