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
