// Pure: takes known passwords out of a text, in whichever way the text has escaped them.
import { REDACTED } from "./redact.js";

/** A shorter password is part of other words by chance, so it counts only where it stands alone. */
const LEAST_INSIDE_WORD = 4;
/** A quote that was cut off counts from this many letters of the password on. */
const LEAST_CUT_OFF = 3;
/** A longer one, such as a pasted key, is looked for in pieces. Its pattern would be too large to compile. */
const MAX_LETTERS = 64;

const ENTITIES: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos" };
const WORD_START = String.raw`(?:(?<![\p{L}\p{N}])|(?<=%[\da-f]{2}|\\[nt]))`;
const WORD_END = String.raw`(?![\p{L}\p{N}])`;
const CUT = String.raw`(?=…|\.{3})`;

export type Hide = (text: string) => string;

function hex(code: number, digits: number): string {
  return code.toString(16).padStart(digits, "0");
}

/** Escapers disagree on which letters need it, so each letter may be written in any way. */
function spellingsOf(letter: string): string {
  const code = letter.codePointAt(0) ?? 0;
  const units = letter.split("").map((unit) => hex(unit.charCodeAt(0), 4));
  const spellings = [
    Array.from(Buffer.from(letter), (byte) => `%(?:25)*${hex(byte, 2)}`).join(""),
    units.map((unit) => String.raw`(?:\\{1,4}|%)u${unit}`).join(""),
    String.raw`(?:\\{1,4}x|%)${hex(code, 2)}`,
    `&(?:#0*${code}|#x0*${hex(code, 1)}${letter in ENTITIES ? `|${ENTITIES[letter]}` : ""});`,
    ...(/\s/.test(letter) ? [String.raw`\+|%2b|\\[nrt]|\s`] : []),
    // An address turns a backslash in its path into a slash.
    ...(letter === "\\" ? ["/"] : []),
    String.raw`\u{${hex(code, 1)}}`,
  ];
  const backslashes = /[\p{L}\p{N}]/u.test(letter) ? "" : String.raw`(?:\\|%5c){0,7}`;
  return `${backslashes}(?:${spellings.join("|")})`;
}

/** Of equal length, so that none is short enough to match by chance. */
function piecesOf(password: string): string[][] {
  const letters = Array.from(password);
  const count = Math.ceil(letters.length / MAX_LETTERS);
  const edge = (index: number): number => Math.round((index * letters.length) / count);
  return Array.from({ length: count }, (_, index) => letters.slice(edge(index), edge(index + 1)));
}

function patternOf(piece: string[]): RegExp {
  const letters = piece.map(spellingsOf);
  const whole = letters.reduceRight(
    (rest, letter, index) => (index < LEAST_CUT_OFF ? letter + rest : `(?:${letter}${rest}|${CUT})`),
    "",
  );
  // Case is ignored, since a host name and `text-transform` change it.
  return new RegExp(letters.length < LEAST_INSIDE_WORD ? WORD_START + whole + WORD_END : whole, "giu");
}

export function passwordHider(passwords: Iterable<string> = []): Hide {
  const typed = Array.from(passwords, (password) => password.trim())
    // A page shows a run of spaces as one.
    .flatMap((password) => [password, password.replace(/\s+/g, " ")])
    .filter(Boolean);
  const encoded = typed
    .filter(({ length }) => length >= LEAST_INSIDE_WORD)
    .map((password) => Buffer.from(password).toString("base64").replace(/=+$/, ""));
  // The longest goes first, since it may hold another.
  const patterns = [...new Set([...typed, ...encoded])]
    .toSorted((a, b) => b.length - a.length)
    .flatMap(piecesOf)
    .map(patternOf);
  return (text) =>
    patterns.reduce(
      (rest, pattern) =>
        rest
          .split(REDACTED)
          .map((part) => part.replace(pattern, REDACTED))
          .join(REDACTED),
      text,
    );
}
