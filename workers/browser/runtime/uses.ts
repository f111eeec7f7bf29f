// Notes what the page reads that no request shows, so that `--changed` knows what its picture can depend on.
import { noteUses, watchClockReads } from "../../common/clock-reads.js";
import type { PageUses } from "../../common/page-messages.js";

const uses: PageUses = { clock: false, cookies: false };
const cookie = Object.getOwnPropertyDescriptor(Document.prototype, "cookie");

/** For our own code, whose reads are not the page's. */
export function peekAtCookies(): string {
  return cookie?.get?.call(document) as string;
}

export function watchUses(): void {
  const noteClock = (): void => void (uses.clock = true);
  const noteCookies = (): void => void (uses.cookies = true);
  watchClockReads(noteClock);
  noteUses(Performance.prototype, "timeOrigin", noteClock);
  // It is the present, unless the server has named a time.
  noteUses(Document.prototype, "lastModified", noteClock);
  noteUses(Document.prototype, "cookie", noteCookies);
  const { CookieStore } = self as { CookieStore?: { prototype: object } };
  for (const name of ["get", "getAll"]) noteUses(CookieStore?.prototype, name, noteCookies);
}

export function readUses(): PageUses {
  return uses;
}
