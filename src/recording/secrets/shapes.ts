// Pure: made-up values that an app takes for the real ones. None follows from the value that it stands for.
import { createHash } from "node:crypto";

const [DIGITS, LETTERS] = ["0123456789", "abcdefghijklmnopqrstuvwxyz"];
const [VOWELS, CONSONANTS] = ["aeiou", "bcdfghklnprstv"];

export const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
export const EMAIL = /^[^\s@]+@[^\s@]+\.[a-z]{2,}$/i;

function picker(seed: string, length: number): (alphabet: string, index: number) => string {
  const bytes = createHash("shake256", { outputLength: length + 1 })
    .update(seed)
    .digest();
  return (alphabet, index) => alphabet.charAt((bytes[index] ?? 0) % alphabet.length);
}

/** As long, and of the same alphabet. Its parts, its padding and a prefix such as "tok_" stay. */
export function tokenLike(value: string, seed: string): string {
  const pick = picker(seed, value.length);
  if (UUID.test(value))
    return value.replace(/\w/g, (own, index: number) =>
      index === 14 ? own : pick(index === 19 ? "89ab" : `${DIGITS}abcdef`, index),
    );
  if (/^\d+$/.test(value)) return value.replace(/./g, (_, index: number) => pick(DIGITS.slice(1), index));
  if (/^[\da-f]+$/i.test(value)) return value.replace(/./g, (_, index: number) => pick(`${DIGITS}abcdef`, index));
  // With a vendor's prefix, a scanner would take the stand-in for a leak.
  const prefix = /^(?!gh._|npm_|[sr]k_)[a-z]{2,6}_(?=[^]{16})/.exec(value)?.[0] ?? "";
  const label = value.length >= 16 ? `${prefix}standin` : "";
  const kept = (own: string, index: number): boolean =>
    label !== "" && (/[.:| ]/.test(own) || (own === "=" && /^=+$/.test(value.slice(index))));
  return value.replace(
    /[^]/g,
    (own, index: number) => label[index] ?? (kept(own, index) ? own : pick(LETTERS + DIGITS, index)),
  );
}

/** About as wide on a screen, and as valid. */
export function personalLike(value: string, seed: string): string {
  if (/^\d{4}-\d\d-\d\d/.test(value)) return value.replace(/^.{10}/, "1990-01-01");
  const pick = picker(seed, value.length);
  const [, kept = "", own = "", domain] = /^(https?:\/\/)?([^]*?)(@[^\s@]+\.\w+)?$/.exec(value) ?? [];
  const made = own.replace(/[\p{L}\p{N}]/gu, (letter, index: number) => {
    if (/\p{N}/u.test(letter)) return pick(DIGITS.slice(1), index);
    const picked = pick(index % 2 === 0 ? CONSONANTS : VOWELS, index);
    return letter === letter.toLowerCase() ? picked : picked.toUpperCase();
  });
  return kept + made + (domain ? "@example.com" : "");
}
