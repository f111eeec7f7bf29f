// Pure: finds the table's words in a text, or in a part of an address.
import { WORDS, type Words } from "./words.js";

/** These put no space between words, or none before an ending. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
/** Latin and Cyrillic accents, and the optional vowels of Hebrew and Arabic. Other scripts need their marks. */
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u05c1-\u05c7]|[\u064b-\u065f]|\u0640|\ufe0f/g;
/** Letters that Unicode does not split into a base and an accent. */
const PLAIN_LETTERS: Record<string, string> = { ı: "i", ł: "l", đ: "d", ø: "o", æ: "ae", ß: "ss" };
const WORD = /[\p{L}\p{M}\d]+|[🗑❌]/gu;

/** In lower case and without accents, as an address would spell them. */
export function wordsOf(text: string): string[] {
  const plain = text
    .normalize("NFKD")
    .replace(ACCENTS, "")
    .normalize("NFC")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[ıłđøæß]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
  return plain.match(WORD) ?? [];
}

export function isUnspaced(text: string): boolean {
  return UNSPACED.test(text);
}

/** For a text that has a space on each side of each word. */
function patternOf(entry: string): string {
  const phrase = wordsOf(entry).join(" ?");
  // A link's title often repeats its text.
  if (entry.startsWith("=")) return `^(?: ${phrase})+(?: \\d+)? $`;
  if (isUnspaced(entry) && !entry.includes("*")) return phrase;
  return `${entry.startsWith("*") ? "" : " "}${phrase}${entry.endsWith("*") ? "" : "(?= )"}`;
}

/** Builds the expression on first use, so that a command which needs none starts no slower. */
function expressionOf(columns: (keyof Words)[], flags = ""): () => RegExp {
  let expression: RegExp | undefined;
  const build = (): RegExp => {
    const entries = Object.values(WORDS).flatMap((words) => columns.flatMap((key) => words[key]?.split(", ") ?? []));
    return new RegExp(entries.map(patternOf).join("|"), flags);
  };
  return () => (expression ??= build());
}

const lookalikes = expressionOf(["lookalikes"], "g");

function finderOf(...columns: (keyof Words)[]): (words: string[]) => boolean {
  const expression = expressionOf(columns);
  return (words) => expression().test(` ${words.join(" ")} `.replace(lookalikes(), " - "));
}

export const hasStrongWord = finderOf("signOut", "delete", "cancel");
export const hasControlWord = finderOf("weak");
export const hasRecordWord = finderOf("weak", "onRecord");
export const hasNoun = finderOf("nouns");
