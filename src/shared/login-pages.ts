// What an address tells of a login page. A form that asks for a password is the better evidence.
import { placeOf } from "./urls.js";

export const LOGIN_WORDS = /(^|[^a-z])(log[-_]?[io]n|sign[-_]?[io]n|o?auth(orize|enticate)?|sso|sessions?)([^a-z]|$)/i;

/** A login page is told where to send its visitor afterwards. */
export function leadsBackTo(url: string, wanted: string): boolean {
  const place = placeOf(wanted);
  const values = [...new URLSearchParams(url.replace(/^[^?]*/, "")).values()];
  return values.some(
    (value) =>
      /^(\/|https?:)/.test(value) && URL.canParse(value, wanted) && placeOf(new URL(value, wanted).href) === place,
  );
}

export function waysIn(url: string): string {
  return [
    "To scan what is behind a login, do one of these:",
    "  Set STATECRAFT_USERNAME and STATECRAFT_PASSWORD, and scan again.",
    `  Sign in by hand, once: statecraft login ${new URL(url).origin}`,
    "  Pass a file that Playwright saved to --storage-state, or name a module in auth.setup.",
  ].join("\n");
}
