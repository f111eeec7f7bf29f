// Pure: what sets a page apart from the app's other pages.
import { keyOfCall, type Probe, type ProbedCall } from "../../../protocol/probe.js";
import { wordingOf } from "../../../shared/screen.js";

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

  /** `views` are the page in each viewport. */
  constructor(views: Probe[], others: Probe[]) {
    this.#others = others.filter(({ calls }) => calls.length > 0);
    const texts = views.flatMap(({ screen }) => screen.texts);
    const theirs = new Map(this.#others.map((page) => [page, new Set(page.screen.texts.map(({ text }) => text))]));
    const inContent = new Set(texts.filter(({ isInFrame }) => !isInFrame).map(({ text }) => text));
    const own = [...inContent].filter(
      (text) => !isNearlyAll(this.#others, (page) => theirs.get(page)?.has(text) ?? false),
    );
    // Where the pages all read the same, what they share is no frame.
    const content = own.length > 0 ? new Set(own) : inContent;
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

  isShared(call: ProbedCall): boolean {
    return this.#others.some((page) => makes(page, call));
  }

  isEverywhere(call: ProbedCall): boolean {
    return isNearlyAll(this.#others, (page) => makes(page, call));
  }

  hasEverywhere(description: string): boolean {
    return isNearlyAll(this.#others, ({ troubles }) => troubles.some((trouble) => trouble.description === description));
  }
}
