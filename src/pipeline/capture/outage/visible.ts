// Pure: whether a person can see that requests failed, judged by what the page shows when they do not.
import type { OutageScene } from "../../../protocol/outage.js";
import { LABELS, wordingOf, type Screen, type ScreenText } from "../../../shared/screen.js";

/** More than this is a page's content, and no message. */
const MESSAGE_TEXTS = 6;
/** A page with no more than this to say is mostly its data. */
const SPARSE_TEXTS = 4;
const LONE_MESSAGE_TEXTS = 2;
/** The stand-in for data has this many rows. */
const LIST_TEXTS = 3;

/** The page, had the requests been answered with stand-in data. */
export interface Answered extends Screen {
  /** Its texts that come from other, real answers. */
  realTexts: string[];
  hasThrown: boolean;
}

function isContent({ isInFrame, spot, text }: ScreenText): boolean {
  return (
    !isInFrame && /[\p{L}\p{N}]/u.test(text) && !spot.split(/[ ,]/).some((tag) => tag === "a" || LABELS.includes(tag))
  );
}

export class Outage {
  readonly #isFullPage: boolean;

  constructor(isFullPage: boolean) {
    this.#isFullPage = isFullPage;
  }

  /** What the failed page says that it does not while the requests are pending. */
  told(failed: Screen, pending: Screen): string[] {
    return this.#beyond(failed, pending).map(({ text }) => text);
  }

  /** The same, without links, controls and the frame, where a signed-out visitor is told to sign in. */
  toldInContent(failed: Screen, other: Screen): string[] {
    return this.#beyond(failed, other)
      .filter(isContent)
      .map(({ text }) => text);
  }

  isMessageOnly({ texts, asksForPassword }: Screen): boolean {
    const content = texts.filter(isContent).length;
    return content > 0 && content <= LONE_MESSAGE_TEXTS && !asksForPassword;
  }

  /** A page that waits for all its requests, and then does without one, has new texts that are only its content. */
  isOnlyLate(told: string[], answered: Answered | undefined): boolean {
    const shown = new Set(answered?.texts.map(({ text }) => wordingOf(text)));
    const isContentToo = told.length > MESSAGE_TEXTS || told.some((text) => answered?.realTexts.includes(text));
    return isContentToo && told.every((text) => shown.has(wordingOf(text)));
  }

  /** The page still loads, or shows a placeholder, where an answer would have come. */
  isWaiting(failed: Screen, answered: Answered): boolean {
    const replaced = this.#beyond(failed, answered);
    const hasSurvived = !answered.hasThrown && replaced.length * 2 <= this.#pictured(failed).length;
    return (failed.isBusy && !answered.isBusy) || (hasSurvived && replaced.some(isContent));
  }

  /** The page says nothing of it, and lacks what it is there to show. */
  isHollow(failed: OutageScene, answered: Answered, isOperation: boolean): boolean {
    const content = failed.texts.filter(isContent).length;
    const gained = this.#beyond(answered, failed).filter(({ isInFrame }) => !isInFrame).length;
    const isUsed = gained > 0 || answered.hasThrown || this.#beyond(failed, answered).length > 0;
    if (content > SPARSE_TEXTS) return false;
    // What a page asks of its GraphQL or tRPC server is data by its protocol.
    return gained >= LIST_TEXTS || (content === 0 && isUsed) || (isOperation && !failed.hasData);
  }

  #pictured({ texts }: Screen): ScreenText[] {
    return texts.filter(({ isInView }) => isInView || this.#isFullPage);
  }

  #beyond(screen: Screen, other: Screen): ScreenText[] {
    const known = new Set(other.texts.map(({ text }) => wordingOf(text)));
    return this.#pictured(screen).filter(({ text }) => /[\p{L}\p{N}]/u.test(text) && !known.has(wordingOf(text)));
  }
}
