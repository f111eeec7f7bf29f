// The links that may be actions, over the whole crawl, and what became of a click on one of each kind.
import type { Link } from "../../../protocol/probe.js";
import { addressOf, templateOf } from "./address.js";
import { judgeByStructure, type Suspicion } from "./structure.js";

const SIGNS: Record<Suspicion["sign"], string> = {
  extends: "It adds to a record's address, so it may be an action on that record.",
  repeats: "It is a row's link that the row's data does not name, so it may be an action.",
  button: "It is marked as a button, so it may be an action.",
  nameless: "It has no name, and so may change data.",
};

export interface Suspect extends Suspicion {
  link: Link;
  /** The address of the page that has it. */
  page: string;
}

/** Whether the app's own router takes the link. */
export type TryLink = (suspect: Suspect) => Promise<boolean>;

export class Suspects {
  /** These go by an address's key. */
  readonly #known = new Set<string>();
  readonly #inMenus = new Set<string>();
  readonly #pages = new Set<string>();
  readonly #suspects = new Map<string, Suspect>();
  readonly #inRows = new Set<string>();
  readonly #firstOfKind = new Map<string, Suspect>();
  readonly #isRouted = new Map<string, boolean>();
  readonly #maxTrials: number;

  constructor(start: string, maxTrials: number) {
    this.#pages.add(addressOf(start).key);
    this.#maxTrials = maxTrials;
  }

  /** `isAmongRecords` says that the crawl has found the page to be one of a collection. */
  note(page: string, links: Link[], isAmongRecords: boolean): void {
    this.#known.add(addressOf(page).key);
    for (const { url, isInMenu, row } of links) {
      const { key } = addressOf(url);
      this.#known.add(key);
      if (isInMenu) this.#inMenus.add(key);
      if (row) this.#inRows.add(key);
    }
    const isRecord = isAmongRecords || this.#looksLikeRecord(page);
    // What lies below an action is no record of a list.
    const isKnown = (key: string): boolean => this.#known.has(key) && this.#suspects.get(key)?.sign !== "button";
    const verdicts = judgeByStructure(links, { url: page, isRecord, isKnown });
    for (const [index, link] of links.entries()) {
      const [verdict, { key }] = [verdicts[index], addressOf(link.url)];
      if (verdict === "page") this.#pages.add(key);
      else if (verdict && !this.#suspects.has(key)) {
        const suspect = { ...verdict, link, page };
        this.#suspects.set(key, suspect);
        if (!this.#firstOfKind.has(verdict.kind)) this.#firstOfKind.set(verdict.kind, suspect);
      }
    }
  }

  has(url: string): boolean {
    return this.#at(url) !== undefined;
  }

  /** Set once a trial has failed to clear its kind. */
  refusalOf(url: string): string | undefined {
    const suspect = this.#at(url);
    return suspect && this.#isRouted.get(suspect.kind) === false ? SIGNS[suspect.sign] : undefined;
  }

  /** Tries one link of each kind that has had no trial. Gives whether there was any. */
  async tryAmong(urls: string[], tryLink: TryLink): Promise<boolean> {
    const trials: Promise<unknown>[] = [];
    for (const suspect of urls.flatMap((url) => this.#at(url) ?? [])) {
      if (this.#isRouted.has(suspect.kind)) continue;
      this.#isRouted.set(suspect.kind, false);
      const trial = this.#isRouted.size <= this.#maxTrials ? tryLink(suspect) : Promise.resolve(false);
      trials.push(trial.then((isRouted) => this.#isRouted.set(suspect.kind, isRouted)));
    }
    return (await Promise.all(trials)).length > 0;
  }

  /** An action stays one where another page links to it outside any row. */
  #at(url: string): Suspect | undefined {
    const address = addressOf(url);
    if (this.#pages.has(address.key)) return undefined;
    return this.#suspects.get(address.key) ?? this.#firstOfKind.get(templateOf(address));
  }

  /** A record without an id is below its list, and has a slug or a row. A menu leads to sections. */
  #looksLikeRecord(page: string): boolean {
    const { key, id, parts } = addressOf(page);
    if (id !== undefined && parts.at(-1) === id) return true;
    const isListed = this.#inRows.has(key) || /[-_]/.test(parts.at(-1) ?? "");
    return parts.length > 1 && isListed && !this.#inMenus.has(key);
  }
}
