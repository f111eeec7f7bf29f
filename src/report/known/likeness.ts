// Pure: how alike two marks are, and whether one has outgrown the other.
import type { Clues, Mark, Measures } from "./marks.js";

/** The text says most, and still less than half, since copy changes too. What a whole page shares says little. */
const WEIGHTS = { text: 3, classes: 2, name: 2, within: 1, heading: 1, role: 0.5, how: 0.5, file: 0.5, component: 0.5 };
const PLACE_WEIGHT = 2;
/** Looking these up can time out, so where one side lacks them they say nothing. */
const MAY_BE_MISSING = new Set(["file", "component"]);

const NEAR_PX = 8;
/** What a heading that is put above an element pushes it down by, at most. */
const HEADING_PX = 60;

const GROWTH = { share: 0.3, px: 16 };
/** A wide letter, for a date or a number that has become longer. */
const LETTER_PX = 12;
/** Another platform's fonts make a text this much wider. */
const FONT_SHARE = 0.15;

const LANGUAGES = "en de fr es pt it nl pl cs sv da nb fi hu ro tr ru uk el he ar hi id vi".split(" ");
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{M}]+/gu;

let calendar: Set<string> | undefined;

/** The names of months and weekdays, as they stand in a date. */
function calendarWords(): Set<string> {
  const days = Array.from({ length: 12 }, (_, month) => new Date(2024, 0, 1 + month * 31));
  const written = LANGUAGES.flatMap((language) =>
    (["long", "short"] as const).flatMap((style) => {
      const format = new Intl.DateTimeFormat(language, { day: "numeric", month: style, weekday: style });
      return days.map((day) => format.format(day));
    }),
  );
  return new Set(written.join().toLowerCase().match(WORD));
}

function wordsOf(text: string): string[] {
  return (text.toLowerCase().match(WORD) ?? []).filter((word) => !(calendar ??= calendarWords()).has(word));
}

function overlap(a: string[], b: string[]): number {
  const [one, other] = [new Set(a), new Set(b)];
  const shared = [...one].filter((part) => other.has(part)).length;
  return one.size + other.size === 0 ? 1 : (2 * shared) / (one.size + other.size);
}

function agreement(clue: string, a: string, b: string): number {
  if (a === b) return 1;
  if (!a || !b) return 0;
  if (clue === "text" || clue === "heading" || clue === "name") return overlap(wordsOf(a), wordsOf(b));
  return clue === "classes" || clue === "within" ? overlap(a.split(" "), b.split(" ")) : 0;
}

/** What is added above an element moves it down, so the height on the page counts least. */
function placeAgreement(a: Measures, b: Measures): number {
  const isNear = (key: keyof Measures): number =>
    Number(
      Math.abs((a[key] ?? 0) - (b[key] ?? 0)) <= (key === "width" ? Math.max(NEAR_PX, (a.width ?? 0) * 0.1) : NEAR_PX),
    );
  return 0.25 * isNear("x") + 0.25 * isNear("width") + 0.1 * isNear("height") + 0.4 * isNear("y");
}

/** An address that has moved under a prefix is still the same one. */
function isSameSubject(a = "", b = ""): boolean {
  const [shorter = [], longer = []] = [a.split("/"), b.split("/")].toSorted((one, other) => one.length - other.length);
  const hasOneMore = shorter.length > 1 && longer.length === shorter.length + 1;
  const isPrefix = (at: number): boolean => at > 0 && at < shorter.length && longer[at] !== "*";
  return (
    a === b || (hasOneMore && longer.some((_, at) => isPrefix(at) && longer.toSpliced(at, 1).join() === shorter.join()))
  );
}

/** Two spinners look alike. One in a part of another name, under another heading, is still another. */
function isElsewhere(a: Clues, b: Clues): boolean {
  const differs = (clue: "anchor" | "heading"): boolean =>
    Boolean(a[clue] && b[clue]) && agreement(clue, a[clue] ?? "", b[clue] ?? "") === 0;
  const readsAlike = Boolean(a.text) && agreement("text", a.text ?? "", b.text ?? "") >= 0.5;
  return differs("anchor") && differs("heading") && !readsAlike;
}

/** The heading or the label that the known one stood under is still in the picture, and this one stands under another. */
export function hasLeftItsPlace(was: Mark, now: Mark, isInPicture: (text: string) => boolean): boolean {
  const isLeft = (clue: "heading" | "label"): boolean => {
    const [old = "", fresh = ""] = [was.clues[clue], now.clues[clue]];
    return old !== "" && fresh !== "" && agreement("text", old, fresh) === 0 && isInPicture(old);
  };
  const [right = 0, down = 0] = (["x", "y"] as const).map(
    (axis) => (now.measures[axis] ?? 0) - (was.measures[axis] ?? 0),
  );
  const isJustPushedDown = Math.abs(right) <= NEAR_PX && down >= 0 && down <= HEADING_PX;
  const gotSubheading = was.clues.level !== now.clues.level || isJustPushedDown;
  // Which of several rows comes first depends on the data.
  const isSingle = [was, now].every(({ measures }) => (measures.rows ?? 1) === 1);
  return isLeft("label") || (isLeft("heading") && isSingle && !gotSubheading);
}

/** The same for one element of the app's frame on any route. */
export function frameKeyOf({ frame, subject, role, name, text = "", classes, within, how }: Clues): string | undefined {
  return frame && JSON.stringify([frame, subject, role, name, wordsOf(text), classes, within, how]);
}

/** The share of their clues that agree, from 0 to 1. `a` is the known one. Give the places only where they are of one cell. */
export function likeness(a: Clues, b: Clues, places?: [Measures, Measures]): number {
  // Rows that had several subjects are known by their other clues.
  if ((!isSameSubject(a.subject, b.subject) && !(a.role && a.subject === undefined)) || isElsewhere(a, b)) return 0;
  const hasPlaces = places?.every(({ x }) => x !== undefined);
  let [agreed, total] = places && hasPlaces ? [PLACE_WEIGHT * placeAgreement(...places), PLACE_WEIGHT] : [0, 0];
  for (const [clue, weight] of Object.entries(WEIGHTS) as [keyof Clues, number][]) {
    const [one = "", other = ""] = [a[clue], b[clue]];
    if (MAY_BE_MISSING.has(clue) ? !one || !other : !one && !other) continue;
    agreed += weight * agreement(clue, one, other);
    total += weight;
  }
  return total === 0 ? 1 : agreed / total;
}

export function hasGrown(was: Mark, now: Mark, isOtherPlatform = false): boolean {
  const [old, fresh] = [was.measures, now.measures];
  const [oldText = "", newText = ""] = [was.clues.text, now.clues.text];
  const isRedated = oldText !== newText && agreement("text", oldText, newText) === 1;
  const allowance =
    GROWTH.px +
    (isRedated ? LETTER_PX * Math.max(0, newText.length - oldText.length) : 0) +
    (isOtherPlatform ? FONT_SHARE * (old.width ?? 0) : 0);
  const exceeds = (before: number | undefined, after: number): boolean =>
    before !== undefined && after > before * (1 + GROWTH.share) + allowance;
  // More rows are only more data, unless they are rows that were sound, or there was no list.
  const wasAlone = old.x !== undefined && (old.rows ?? 1) + (old.soundRows ?? 0) === 1;
  const hasSpread = (fresh.rows ?? 1) > (old.rows ?? 1) && (wasAlone || (fresh.soundRows ?? 0) < (old.soundRows ?? 0));
  return (
    exceeds(old.size, fresh.size ?? 0) ||
    exceeds(old.span, fresh.span ?? Infinity) ||
    hasSpread ||
    (fresh.spoils ?? 0) > (old.spoils ?? 0)
  );
}
