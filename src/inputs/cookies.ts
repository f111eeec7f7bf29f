// Pure: cookies as inputs. A value is compared in parts, since one cookie may hold both a setting and a random id.
import { unescape } from "node:querystring";
import type { CookieInput, SetCookie } from "../protocol/inputs.js";
import { digest } from "../shared/digest.js";
import { isTokenOrTime, leavesOf, type Values } from "./values.js";

const BASE64_JSON = /^eyJ[\w+/=-]+$/;
/** Stands in place of a digest, for a part that may be anything. */
const ANY_PART = "";

export function parseSetCookies(header = ""): SetCookie[] {
  return header.split("\n").flatMap((line) => {
    const [, name, value = ""] = /^([^=;]*)=([^;]*)/.exec(line) ?? [];
    return name === undefined
      ? []
      : { name: name.trim(), value: value.trim(), isReadable: !/;\s*httponly/i.test(line) };
  });
}

/** The last one of a name counts. */
export function cookieValue(cookies: SetCookie[], name: string): string {
  return cookies.findLast((cookie) => cookie.name === name)?.value ?? "";
}

function partsOf(value: string): Values {
  const text = unescape(value);
  const leaves = leavesOf("", BASE64_JSON.test(text) ? Buffer.from(text, "base64").toString() : text);
  return new Map(
    leaves.flatMap(([name, leaf]) =>
      leaf.split(/[&|:,.]/).map((part, place): [string, string] => [digest(`${name} ${place}`), part]),
    ),
  );
}

/** `shown` is all the text of the visit. Each login renews the tokens and times of a cookie that `isSession`. */
export function describeCookie(
  name: string,
  value: string,
  shown: string,
  isSession = false,
): Omit<CookieInput, "setBy"> {
  const parts = [...partsOf(value)];
  const isRenewed = (part: string): boolean => isSession && isTokenOrTime(part) && !shown.includes(part);
  return {
    name,
    parts: Object.fromEntries(parts.map(([key, part]) => [key, isRenewed(part) ? ANY_PART : digest(part)])),
    shown: parts.flatMap(([key, part]) => (shown.includes(part) ? key : [])),
  };
}

/** A part that is `another` in a second answer is made anew for each request. It is no change, unless the page shows it. */
export function isSameCookie({ parts, shown }: CookieInput, value: string, another = value): boolean {
  const [now, again] = [partsOf(value), partsOf(another)];
  const isRandom = (key: string): boolean => now.get(key) !== again.get(key) && !shown.includes(key);
  return (
    now.size === Object.keys(parts).length &&
    [...now].every(
      ([key, part]) => key in parts && (parts[key] === ANY_PART || parts[key] === digest(part) || isRandom(key)),
    )
  );
}
