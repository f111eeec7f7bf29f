// Chromium keeps an isolated world for as long as its page, and sets it up anew in every document. Only the session
// that named a world can have it again, so a page that is kept makes them all through one session.
import type { CDPSession, Page } from "playwright";

/** A JavaScript world that shares the page's DOM, but none of its changes to the built-ins. */
export type World = number;

const lastingSessions = new WeakMap<Page, CDPSession>();

export function makeWorldsThrough(page: Page, cdp: CDPSession): void {
  lastingSessions.set(page, cdp);
}

/** Gives a maker of worlds for one visit, each of which is new to the visit's documents. */
export function worldMaker(page: Page, own: CDPSession): (frameId: string) => Promise<World> {
  const cdp = lastingSessions.get(page) ?? own;
  let count = 0;
  return async (frameId) =>
    (await cdp.send("Page.createIsolatedWorld", { frameId, worldName: `statecraft-${count++}` })).executionContextId;
}
