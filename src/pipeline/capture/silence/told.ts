// Pure: which of a page's texts may tell of a failure. It compares words, and reads them only to raise a finding.
import { wordingOf, type Screen } from "../../../shared/screen.js";

/** A loading text is shorter, or trails off. */
const SENTENCE = /\S+ \S+ \S+ \S*[^.…]$|[^.…][.!。！]$/u;
const STATUS = /^\D*\b[45]\d\d\b\D*$/;
/** A last resort, for an app that has such words only for a failure. */
const SAYS_EMPTY = /^(no [\w ]{1,30} (yet|found|to (show|display))|nothing (here|to (show|display))( yet)?)\W*$/i;
const LEAKED = /undefined|NaN/;

/** The texts that the other screen does not have, whatever their numbers. */
export function saidBeyond(texts: string[], other: Screen | undefined): string[] {
  const exact = new Set(other?.texts.map(({ text }) => text));
  const known = new Set([...exact].map(wordingOf));
  const isNew = (text: string): boolean =>
    /\p{L}/u.test(text) ? !known.has(wordingOf(text)) && !LEAKED.test(text) : STATUS.test(text) && !exact.has(text);
  return texts.filter(isNew);
}

export function saysEmpty(text: string): boolean {
  return SAYS_EMPTY.test(text);
}

export function isSentence(text: string): boolean {
  return SENTENCE.test(text);
}

/** The page shows what the failed answer said. */
export function quotesAnswer(texts: string[], bodies: string[]): boolean {
  const messages = bodies.flatMap((body) => (/^[[{]/.test(body) ? (body.match(/(?<=:")[^"\\]+/g) ?? []) : body));
  return messages.some((message) => /\S \S/.test(message) && texts.some((text) => text.includes(message)));
}
