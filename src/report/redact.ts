import { stripVTControlCharacters } from "node:util";
import { LIMITS } from "../shared/limits.js";

const REDACTED = "[REDACTED]";

const SECRET_NAME = String.raw`(?:token|secret|passw(?:or)?d|passphrase|pwd|api[_-]?key|access[_-]?key|private[_-]?key|session[_-]?id|credentials?)`;
const QUOTED = String.raw`\\?"[^"\n]*"?|'[^'\n]*'?`;

const SECRETS: [pattern: RegExp, replacement: string][] = [
  [/-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]*/g, REDACTED],
  [
    new RegExp(String.raw`((?:authorization|cookie)\\?["']?\s{0,9}[:=]\s{0,9})(?:${QUOTED}|[^\n]+)`, "gi"),
    `$1${REDACTED}`,
  ],
  [/\b(Bearer\s+)[\w.~+/=-]{6,}/gi, `$1${REDACTED}`],
  [/\b(Basic\s+)(?![A-Z]?[a-z]+\b)[\w+/=]{8,}/g, `$1${REDACTED}`],
  [new RegExp(String.raw`(${SECRET_NAME}\\?["']?\s{0,9}[:=]\s{0,9})(?:${QUOTED}|[^\s,;&})]+)`, "gi"), `$1${REDACTED}`],
  [/\beyJ[\w-]{6,}\.[\w.-]+/g, REDACTED],
  [/\b(?:gh[pousr]_|github_pat_|glpat-|npm_|xox[abprs]-|[sr]k_(?:live|test)_|sk-|AKIA|ASIA|AIza)[\w-]{16,}/g, REDACTED],
];

function redactPairs(query: string): string {
  const pairs = query.split("&").map((pair) => {
    // A bare word in a query is often a token.
    if (!pair.includes("=")) return pair && REDACTED;
    return `${pair.slice(0, pair.indexOf("="))}=${REDACTED}`;
  });
  return pairs.join("&");
}

/** Removes the credentials and query values of a URL or path, also from the query of a hash route. */
export function redactURL(url: string): string {
  if (/^data:/i.test(url)) return `data:${REDACTED}`;
  return url
    .replace(/^([a-z][a-z\d+.-]*:\/\/)[^/?#]*@/i, "$1")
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

/** Scrubs free text of URLs' secrets, tokens and credentials, then caps its length. */
export function redactText(text: string): string {
  // Scrubbed before the final cut, which could leave half a secret that no pattern knows.
  let clean = stripVTControlCharacters(text.slice(0, LIMITS.textLength * 2));
  clean = clean.replace(/\b[a-z][a-z\d+.-]{0,20}:\/\/[^\s"<>`]+|\?[\w.%[\]-]+=[^\s"<>`]*/gi, redactURLInText);
  for (const [pattern, replacement] of SECRETS) clean = clean.replace(pattern, replacement);
  return capText(clean);
}
