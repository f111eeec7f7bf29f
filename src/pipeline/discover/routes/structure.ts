// Pure: which of a page's links may be actions, going by where they stand and how their addresses are built.
import type { Link } from "../../../protocol/probe.js";
import { groupBy } from "../../../shared/group-by.js";
import { isIdSegment } from "../../../shared/id-segments.js";
import { pointsAtRecord } from "../../../shared/safety/links.js";
import { wordsOf } from "../../../shared/safety/match-words.js";
import { addressOf, isExtension, keyAt, templateOf, type Address } from "./address.js";
import { Endings, hasEnding } from "./endings.js";

export interface Suspicion {
  sign: "extends" | "repeats" | "nameless" | "button";
  /** The same for one action on different records. */
  kind: string;
}

/** "page" is evidence that the address is one. With no evidence either way, there is no verdict. */
export type Verdict = Suspicion | "page" | undefined;

export interface Setting {
  url: string;
  /** The page shows one record. */
  isRecord: boolean;
  /** Whether the crawl has seen a link to the address with this key. */
  isKnown(key: string): boolean;
}

interface Item extends Address {
  link: Link;
  /** Without the row's title, which an action's label may repeat. */
  label: string | undefined;
  /** The same for the links that one column of a list could hold. */
  column: string;
}

function itemOf(link: Link): Item {
  const address = addressOf(link.url);
  const { row } = link;
  const label = row && !row.isTitle ? link.label?.replace(row.title, "").trim() : link.label;
  return { ...address, link, label, column: templateOf(address, () => address.id === undefined) };
}

class Structure {
  readonly items: Item[];
  readonly #page: Address;
  readonly #setting: Setting;
  readonly #byKey: Map<string, Item[]>;
  readonly #byColumn: Map<string, Item[]>;
  readonly #byLabel: Map<string, Item[]>;
  readonly #endings: Endings;
  readonly #namedColumns = new Map<string, boolean>();

  constructor(links: Link[], setting: Setting) {
    [this.items, this.#page, this.#setting] = [links.map(itemOf), addressOf(setting.url), setting];
    const shown = this.items.filter(({ link }) => !link.isInSitemap);
    this.#byKey = groupBy(shown, ({ key }) => key);
    this.#byColumn = groupBy(shown, ({ column }) => column);
    this.#byLabel = groupBy(shown, ({ column, label }) => `${column} ${label}`);
    this.#endings = new Endings([this.#page, ...shown], (key) => setting.isKnown(key));
  }

  judge(item: Item): Verdict {
    const { link } = item;
    if (link.isInSitemap || link.isRouted) return "page";
    const sameAddress = this.#byKey.get(item.key) ?? [];
    const isNameless = pointsAtRecord(link.url) && sameAddress.every((other) => other.link.text === "");
    if (link.isInNavigation && !isNameless && !(link.row && this.#twinOf(item))) return "page";
    const extension = this.#asExtension(item);
    if (extension) return { sign: "extends", kind: extension };
    if ((hasEnding(item) && item.query.length === 0) || this.#isBelowList(item)) return "page";
    // On a record's page, another address with the same id is about that record.
    if (item.id && item.id === this.#page.id && keyAt(item.segments) !== keyAt(this.#page.segments))
      return { sign: "extends", kind: templateOf(item) };
    if (sameAddress.some((other) => this.#isNamedByData(other))) return "page";
    const repeat = this.#asRepeat(item);
    if (repeat) return { sign: "repeats", kind: repeat };
    if (sameAddress.every((other) => other.link.isButton)) return { sign: "button", kind: templateOf(item) };
    return isNameless ? { sign: "nameless", kind: `nameless ${templateOf(item)}` } : undefined;
  }

  /** Gives its kind, if the address is a record's with something added. */
  #asExtension(item: Item): string | undefined {
    const { row } = item.link;
    if (hasEnding(item) && !this.#endsInName(item)) return this.#endings.kindOf(item);
    const endsInId = item.idIndex >= 0 && !hasEnding(item);
    if (endsInId && item.query.length === 0) return undefined;
    // A list may add a parameter to each link to its records, and then has no other.
    const isOnlyLink = !this.#byKey.has(keyAt(item.segments)) && this.#isAnyNamedByData(item);
    if (endsInId && !isOnlyLink) return templateOf(item);
    if (row?.isTitle && !this.#twinOf(item)) return undefined;
    const records = [...(row?.urls.map(addressOf) ?? []), ...(this.#setting.isRecord ? [this.#page] : [])];
    const base = records.find(
      (record) =>
        (record.parts.length > 1 || record.id) && isExtension(item, record) && !(hasEnding(item) && !hasEnding(record)),
    );
    return base && templateOf(item, (index) => !base.id && index === base.parts.length - 1);
  }

  #endsInName(item: Item): boolean {
    const rows = (this.#byKey.get(item.key) ?? []).flatMap(({ link }) => link.row ?? []);
    // Such as /org/7/posts/my-post in the list at /org/7/posts.
    const isListed =
      rows.length > 0 && !this.#setting.isRecord && keyAt(item.segments.slice(0, -1), item.query) === this.#page.key;
    return isListed || this.#endings.isTitle(item, rows);
  }

  /** Gives its kind, if each row has this link for its own record. */
  #asRepeat(item: Item): string | undefined {
    const { row } = item.link;
    const twin = this.#twinOf(item);
    const isNested = item.query.length === 0 && item.segments.filter(isIdSegment).length > 1;
    // One row cannot show a repeat, so there any link with an id counts, unless it is to a part of a record.
    if (item.id) return twin || (row && (!isNested || this.#hasRival(item))) ? templateOf(item) : undefined;
    if (!twin) return undefined;
    const differs = (index: number): boolean => item.parts[index] !== twin.parts[index];
    const names = item.parts.filter((_, index) => differs(index));
    const isOfRecord = this.items.some(
      (other) => other.key !== item.key && names.includes(other.parts.at(-1) ?? "") && other.label !== item.label,
    );
    // Cards that each say "Learn more" lead to pages. An action is in a table, or says whose it is.
    const isAction =
      row?.isInTable || item.query.length > 0 || isOfRecord || (names.length === 1 && !differs(item.parts.length - 1));
    return isAction ? templateOf(item, differs) : undefined;
  }

  /** A link with the same label and another address of the same build. */
  #twinOf({ key, column, label }: Item): Item | undefined {
    return label === undefined
      ? undefined
      : this.#byLabel.get(`${column} ${label}`)?.find((other) => other.key !== key);
  }

  #isBelowList(item: Item): boolean {
    const parentOf = ({ segments }: Address): string => keyAt(segments.slice(0, -1));
    const twin = this.#twinOf(item);
    return (
      item.query.length === 0 &&
      !hasEnding(item) &&
      (twin ? parentOf(twin) === parentOf(item) : item.id !== undefined) &&
      this.#setting.isKnown(parentOf(item))
    );
  }

  /** Whether the row has the record's own link, so that another address with its id is something else. */
  #hasRival({ id, segments, link: { row } }: Item): boolean {
    return (row?.urls ?? [])
      .flatMap((url) => this.#byKey.get(addressOf(url).key) ?? [])
      .filter((other) => id !== undefined && other.id === id && keyAt(other.segments) !== keyAt(segments))
      .some((other) => this.#isBelowList(other) || (other.link.row?.isTitle && !row?.isTitle));
  }

  #isAnyNamedByData({ key }: Item): boolean {
    return this.#byKey.get(key)?.some((other) => this.#isNamedByData(other)) ?? false;
  }

  #isNamedByData(item: Item): boolean {
    const { row, label: shown } = item.link;
    if (!shown || this.#twinOf(item) || this.#hasRival(item)) return false;
    if (row?.isTitle) return true;
    if (item.id === undefined) return false;
    return wordsOf(shown).join(" ").includes(wordsOf(item.id).join(" ")) || this.#isNamedColumn(item.column);
  }

  /** Whether at least half of a column's addresses have a label of their own. */
  #isNamedColumn(column: string): boolean {
    if (!this.#namedColumns.has(column)) {
      const items = this.#byColumn.get(column) ?? [];
      const all = new Set(items.map(({ key }) => key));
      const named = new Set(items.filter((item) => item.label && !this.#twinOf(item)).map(({ key }) => key));
      this.#namedColumns.set(column, all.size > 1 && named.size * 2 >= all.size);
    }
    return this.#namedColumns.get(column) ?? false;
  }
}

/** One verdict for each link, in their order. */
export function judgeByStructure(links: Link[], setting: Setting): Verdict[] {
  const structure = new Structure(links, setting);
  return structure.items.map((item) => structure.judge(item));
}
