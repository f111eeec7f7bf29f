// Pure: what sets a page apart from the app's other pages.
import { keyOfCall, type Probe, type ProbedCall } from "../../../protocol/probe.js";
import { wordingOf, type ScreenText } from "../../../shared/screen.js";
import { originOf } from "../../../shared/urls.js";

/** A login page or an error page may do without what all the others have. */
const NEARLY_ALL = 0.7;

function isNearlyAll(others: Probe[], has: (page: Probe) => boolean): boolean {
  const count = others.filter(has).length;
  return count > 0 && count + 1 >= (others.length + 1) * NEARLY_ALL;
}

export function makes({ calls }: Probe, call: ProbedCall): boolean {
  return calls.some((other) => keyOfCall(other) === keyOfCall(call));
}

export class Comparison {
  readonly #others: Probe[];
  readonly #frame: Set<string>;
  readonly #startTexts: Set<string>;

  /** `views` are the page in each viewport. */
  constructor(views: Probe[], others: Probe[], isStart = false) {
    this.#others = others.filter(({ calls }) => calls.length > 0);
    const texts = views.flatMap(({ screen }) => screen.texts);
    const keyOf = ({ text, spot }: ScreenText): string => `${spot} ${text}`;
    const theirs = new Map(this.#others.map((page) => [page, new Set(page.screen.texts.map(keyOf))]));
    const inContent = texts.filter(({ isInFrame }) => !isInFrame);
    const own = inContent.filter(
      (text) => !isNearlyAll(this.#others, (page) => theirs.get(page)?.has(keyOf(text)) ?? false),
    );
    this.#startTexts = new Set(isStart ? inContent.map(({ text }) => text) : []);
    // Where the pages all read the same, what they share is no frame.
    const content = new Set((own.length > 0 ? own : inContent).map(({ text }) => text));
    this.#frame = new Set(texts.map(({ text }) => text).filter((text) => !content.has(text)));
  }

  get hasOthers(): boolean {
    return this.#others.length > 0;
  }

  /** The navigation and all else that is around the content. */
  get frameWordings(): Set<string> {
    return new Set([...this.#frame].map(wordingOf));
  }

  inContent(texts: string[]): string[] {
    return texts.filter((text) => !this.#frame.has(text));
  }

  /** A list that stays beside every page, as an inbox does, is the content of the page that the app starts on. */
  isMasterList({ listShownIn }: ProbedCall): boolean {
    return listShownIn.filter((text) => this.#startTexts.has(text)).length > 1;
  }

  isShared(call: ProbedCall): boolean {
    return this.#others.some((page) => makes(page, call));
  }

  isEverywhere(call: ProbedCall): boolean {
    return isNearlyAll(this.#others, (page) => makes(page, call));
  }

  /** Other routes have their lists on the screen, and none of those comes from this origin. */
  getsDataElsewhere(origin: string): boolean {
    const lists = this.#others.flatMap(({ calls }) => calls.filter(({ listShownIn }) => listShownIn.length > 0));
    return lists.length > 0 && lists.every(({ url }) => originOf(url) !== origin);
  }

  hasEverywhere(description: string): boolean {
    return isNearlyAll(this.#others, ({ troubles }) => troubles.some((trouble) => trouble.description === description));
  }
}
