// Pure: whether a derived cell's picture shows the change that its state made.
import type { Derivation } from "../../src/config/schema/derive.js";
import { wordingOf, type RealScreen, type Screen, type ScreenText } from "../../src/shared/screen.js";
import { groupBy } from "../../src/shared/group-by.js";
import { isBusyText } from "../../src/shared/busy-text.js";

export interface Pictured extends Screen {
  longTexts: ScreenText[];
  dialogs: string[];
  isFullPage: boolean;
  /** The page was scrolled to where its data would be. */
  isAtData?: boolean;
}

const COVERED = "a panel covers the place where it changed";

function isSeen({ isInView, isCovered }: ScreenText, { isFullPage }: Pictured): boolean {
  return (isInView || isFullPage) && !isCovered;
}

/** Of one kind, and no measure is half or twice the other's. */
function isMuchLike(a: string, b: string): boolean {
  const [[kind, ...own] = [], [otherKind, ...theirs] = []] = [a, b].map((shape) => shape.split(/[ ×]/));
  const isNear = (x: number, y: number): boolean => x === y || Math.max(x, y) < Math.min(x, y) * 2;
  return kind === otherKind && own.every((measure, index) => isNear(Number(measure), Number(theirs[index])));
}

class Difference {
  readonly #real: RealScreen;
  readonly #now: Pictured;

  constructor(real: RealScreen, now: Pictured) {
    [this.#real, this.#now] = [real, now];
  }

  /** The wording in the picture that the real page does not have. */
  get added(): string[] {
    const known = new Set(this.#real.texts.map(({ text }) => wordingOf(text)));
    return this.#inPicture(this.#now.texts).filter((text) => !known.has(wordingOf(text)));
  }

  get hasCoveredNews(): boolean {
    const known = new Set(this.#real.texts.map(({ text }) => wordingOf(text)));
    return this.#now.texts.some(({ text, isCovered }) => isCovered && !known.has(wordingOf(text)));
  }

  get isNewlyBusy(): boolean {
    return this.#now.isBusy && !this.#real.isBusy;
  }

  /** Whether the picture has lost these texts, and nothing if it would not have had any. */
  hasLost(texts: string[]): boolean | undefined {
    const wanted = new Set(texts);
    const real = this.#now.isAtData ? this.#real.texts.map(({ text }) => text) : this.#inPicture(this.#real.texts);
    const expected = new Set(real.filter((text) => wanted.has(text)));
    // A text may also stand in a part of the page that the data does not feed.
    const [before, after] = [this.#real, this.#now].map(({ texts: all }) => groupBy(all, ({ text }) => text));
    const isLost = (text: string): boolean => (after?.get(text)?.length ?? 0) < (before?.get(text)?.length ?? 0);
    // Some match only by chance, as a column's title does with a field's value.
    return expected.size > 0 ? [...expected].filter(isLost).length >= expected.size / 3 : undefined;
  }

  /** For data that is not on the screen as text. Figures that move by themselves prove nothing, unless some are gone or zero. */
  get readsDifferently(): boolean {
    const [before = [], after = []] = [this.#real, this.#now].map(({ texts }) => this.#inPicture(texts));
    const isFigure = (text: string): boolean => /\d/.test(text) && !/\p{L}{3}/u.test(text);
    const wordsOf = (texts: string[]): string =>
      texts.flatMap((text) => (isFigure(text) ? [] : wordingOf(text))).join();
    const amountsIn = (texts: string[]): number => texts.filter((text) => isFigure(text) && /[1-9]/.test(text)).length;
    return wordsOf(before) !== wordsOf(after) || amountsIn(after) < amountsIn(before);
  }

  /** As a chart's line or bars are, once their data is gone. One that a live chart has drawn anew is not lost. */
  get hasLostShapes(): boolean {
    const [before, after] = [new Set(this.#real.shapes), new Set(this.#now.shapes)];
    const fresh = [...after].filter((shape) => !before.has(shape));
    return [...before].some((shape) => !after.has(shape) && !fresh.some((other) => isMuchLike(shape, other)));
  }

  /** What has come or gone, even where nobody sees it. */
  get isUnderPanel(): boolean {
    const [before, after] = [this.#real, this.#now].map(({ texts }) =>
      texts.flatMap(({ text, isCovered }) => (isCovered ? wordingOf(text) : [])).join(),
    );
    return before !== after;
  }

  #inPicture(texts: ScreenText[]): string[] {
    return texts.filter((text) => isSeen(text, this.#now)).map(({ text }) => text);
  }
}

function whyStillThere(difference: Difference, texts: string[], what: string): string | undefined {
  const hasLost = difference.hasLost(texts);
  if (hasLost === false) return `${what} still there`;
  if (hasLost || difference.readsDifferently) return undefined;
  if (difference.isUnderPanel) return COVERED;
  if (difference.hasLostShapes) return undefined;
  return texts.length > 0
    ? "its data lies outside the picture, which fullPage would take in"
    : "it reads as with the real data";
}

/** Gives nothing if it does. */
export function whyNotShown(state: Derivation, real: RealScreen, now: Pictured): string | undefined {
  const difference = new Difference(real, now);
  if (state !== "unauthorized" && now.asksForPassword && !real.asksForPassword) return "the page asks for a login";
  const isStuck = state !== "loading" && difference.isNewlyBusy ? "the page still says that it loads" : undefined;
  switch (state) {
    case "loading":
      return difference.isNewlyBusy ? undefined : whyStillThere(difference, real.dataTexts, "the real data is");
    case "empty":
      return isStuck ?? whyStillThere(difference, real.listTexts, "the list's items are");
    case "long-content":
      if (now.longTexts.some((text) => isSeen(text, now))) return undefined;
      if (now.longTexts.some(({ isCovered }) => isCovered)) return COVERED;
      return (
        isStuck ??
        (now.longTexts.length > 0
          ? "the long text is cut off, or lies outside it"
          : "none of the long text is on the page")
      );
    default: {
      const isTold =
        now.dialogs.length > 0 || difference.added.some((text) => /\p{L}|\d{3}/u.test(text) && !isBusyText(text));
      return isTold ? undefined : (isStuck ?? (difference.hasCoveredNews ? COVERED : "no text tells of the failure"));
    }
  }
}

/** The texts that come just before the data, the nearest first. They tell where it was once it is gone. */
export function textsBeforeData({ texts, dataTexts }: RealScreen): string[] {
  const data = new Set(dataTexts);
  const content = texts.filter(({ isInFrame }) => !isInFrame).map(({ text }) => text);
  return content
    .slice(
      0,
      Math.max(
        0,
        content.findIndex((text) => data.has(text)),
      ),
    )
    .slice(-20)
    .toReversed();
}
