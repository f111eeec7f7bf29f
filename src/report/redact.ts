import { stripVTControlCharacters } from "node:util";
import { LIMITS } from "../shared/limits.js";

export const REDACTED = "[REDACTED]";

const SECRET_WORD = String.raw`token|secret|passw(?:or)?d|passphrase|pwd|jwt|credential|sess(?:ion)?[_-]?id|(?:api|access|private|auth|signing|encryption|master|session)[_-]?key`;
/** Any name that holds such a word, as secretKey and tokens do. A tokenizer and a secretary are no secrets. */
const SECRET_NAME = String.raw`(?:${SECRET_WORD})(?!i[sz]|ar[yi])[\w-]{0,30}`;
const QUOTED = String.raw`\\?"[^"\n]*"?|'[^'\n]*'?`;
const NESTED = String.raw`\[[^\]]*\]?|\{[^}]*\}?`;

export const VENDOR_TOKEN =
  /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|xox[abprs]-|[sr]k_(?:live|test)_|sk-|AKIA|ASIA|AIza)[\w-]{16,}/g;

/** Text that is a secret by its shape alone, wherever it stands. */
const TOKENS = [/(?<![A-Za-z])eyJ[\w-]{6,}\.[\w.-]+|(?<=%[\dA-F]{2})eyJ[\w-]{6,}\.[\w.-]+/g, VENDOR_TOKEN];

/** `%3D`, or `%253D` where it was encoded twice. */
function encoded(hex: string): string {
  return `%(?:25)?(?:${hex})`;
}

/** Each keeps its first group, and loses the rest. */
const NAMED_SECRETS = [
  /()-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]*/g,
  new RegExp(String.raw`((?:authorization|cookie)s?\\?["']?\s{0,9}[:=]\s{0,9})(?:${QUOTED}|[^\n]+)`, "gi"),
  // Playwright's call log quotes what it was about to type, also where it never did.
  /(^ *- (?:\w+\.)?(?:fill|type|pressSequentially|insertText)\()"[^]*?(?:"(?=\)$)|(?![^]))/gm,
  /\b(Bearer\s+)[\w.~+/=-]{6,}/gi,
  /\b(Basic\s+)(?![A-Z]?[a-z]+\b)[\w+/=]{8,}/g,
  new RegExp(String.raw`(${SECRET_NAME}\\?["']?\s{0,9}(?:=>|[:=])\s{0,9})(?:${QUOTED}|${NESTED}|[^\s,;&})]+)`, "gi"),
  new RegExp(
    String.raw`((?:${SECRET_NAME}|authorization|cookie)(?:${encoded("22|27")})?${encoded("3D|3A")}|Bearer${encoded("20")})(?:(?!${encoded("26")})[^\s&"'])+`,
    "gi",
  ),
  // The query and the credentials of a URL that is itself encoded.
  new RegExp(String.raw`(${encoded("3F|26")}[\w.-]{1,40}${encoded("3D")})(?:(?!${encoded("26")})[^\s&"'])+`, "gi"),
  new RegExp(
    String.raw`(${encoded("3A")}${encoded("2F")}${encoded("2F")})(?:(?!${encoded("2F")})\S){1,200}(?=${encoded("40")})`,
    "gi",
  ),
];

function redactTokens(text: string): string {
  return TOKENS.reduce((clean, pattern) => clean.replace(pattern, REDACTED), text);
}

function redactPairs(query: string): string {
  const pairs = query.split("&").map((pair) => {
    // A bare word in a query is often a token.
    if (!pair.includes("=")) return pair && REDACTED;
    return `${pair.slice(0, pair.indexOf("="))}=${REDACTED}`;
  });
  return pairs.join("&");
}

/** Removes a URL's or path's credentials, query values, path parameters and tokens, also from a hash route. */
export function redactURL(url: string): string {
  if (/^data:/i.test(url)) return `data:${REDACTED}`;
  return redactTokens(url)
    .replace(/^([a-z][a-z\d+.-]*:\/\/)[^/?#]*@/i, "$1")
    .replace(/^[^?#]*/, (address) => address.replace(/(;[\w.-]+=)[^/;]*/g, `$1${REDACTED}`))
    .replace(/\?([^#]*)/g, (_, query: string) => `?${redactPairs(query)}`)
    .replace(/#([^?=]*=.*)/, (_, fragment: string) => `#${redactPairs(fragment)}`);
}

export function capText(text: string): string {
  if (text.length <= LIMITS.textLength) return text;
  // Never between the halves of a surrogate pair.
  return `${text.slice(0, LIMITS.textLength - 12).replace(/[\uD800-\uDBFF]$/, "")}… [cut off]`;
}

function redactURLInText(match: string): string {
  // What follows a URL in a sentence or a stack frame is not part of its last value.
  const url = match.replace(/(?::\d+:\d+)?[).,;:']{0,3}$/, "");
  return redactURL(url) + match.slice(url.length);
}

/** Scrubs free text of URLs' secrets, tokens and credentials. */
export function redactSecrets(text: string): string {
  const clean = text.replace(/\b[a-z][a-z\d+.-]{0,20}:\/\/[^\s"<>`]+|\?[\w.%[\]-]+=[^\s"<>`]*/gi, redactURLInText);
  return redactTokens(NAMED_SECRETS.reduce((rest, pattern) => rest.replace(pattern, `$1${REDACTED}`), clean));
}

/** Whether a text has a token or a named credential. An ordinary query value is neither. */
export function holdsCredential(text: string): boolean {
  return [...TOKENS, ...NAMED_SECRETS.slice(0, -2)].some((pattern) => text.search(pattern) >= 0);
}

/** Scrubs free text, then caps its length. */
export function redactText(text: string): string {
  // Scrubbed before the final cut, which could leave half a secret that no pattern knows.
  return capText(redactSecrets(stripVTControlCharacters(text.slice(0, LIMITS.textLength * 2))));
}
