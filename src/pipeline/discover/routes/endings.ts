// Pure: whether what follows a record's id is its title, as in /products/42/blue-lamp, or something done to it.
import type { Row } from "../../../protocol/probe.js";
import { groupBy } from "../../../shared/group-by.js";
import { wordsOf } from "../../../shared/safety/match-words.js";
import { keyAt, templateOf, type Address } from "./address.js";

/** An action's name is short, so a slug with this many words is a title. */
const TITLE_WORDS = 3;
/** Rows may take turns between two actions, such as pause and resume. More endings than that are titles. */
const TITLES_OF_A_LIST = 3;

function collectionOf({ segments, idIndex }: Address): string {
  return keyAt(segments.slice(0, idIndex));
}

function recordOf({ segments, idIndex }: Address): string {
  return keyAt(segments.slice(0, idIndex + 1));
}

function endingOf({ segments, idIndex }: Address): string {
  return segments.slice(idIndex + 1).join("/");
}

function lastStepOf(address: Address): string {
  return [collectionOf(address), address.segments.length, address.segments.at(-1)].join(" ");
}

export function hasEnding(address: Address): boolean {
  return address.idIndex >= 0 && endingOf(address) !== "";
}

/** The addresses on one page that go on after an id. */
export class Endings {
  readonly #byRecord: Map<string, Address[]>;
  readonly #byLastStep: Map<string, Address[]>;
  readonly #byCollection: Map<string, Address[]>;
  readonly #isKnown: (key: string) => boolean;

  constructor(addresses: Address[], isKnown: (key: string) => boolean) {
    const ended = addresses.filter(hasEnding);
    this.#byRecord = groupBy(ended, recordOf);
    this.#byLastStep = groupBy(ended, lastStepOf);
    this.#byCollection = groupBy(ended, collectionOf);
    this.#isKnown = isKnown;
  }

  /** The same for /products/42/lamp/x and /products/43/desk/x. */
  kindOf(address: Address): string {
    const { segments } = this.#twinOf(address) ?? address;
    return templateOf(address, (index) => segments[index] !== address.segments[index]);
  }

  /** `rows` are those that link to the address. */
  isTitle(address: Address, rows: Row[]): boolean {
    if (this.#twinOf(address)) return false;
    // A record that has an address without the ending needs no title in it.
    const isRecordKnown = this.#isKnown(recordOf(address));
    const ending = endingOf(address);
    if (rows.some((row) => row.isTitle)) return !isRecordKnown || ending.includes("/");
    if (isRecordKnown || this.#byRecord.get(recordOf(address))?.some((other) => endingOf(other) !== ending))
      return false;
    const words = wordsOf(ending);
    if (rows.some(({ title }) => ` ${wordsOf(title).join(" ")} `.includes(` ${words.join(" ")} `))) return true;
    const endings = new Set(this.#byCollection.get(collectionOf(address))?.map(endingOf)).size;
    return endings >= TITLES_OF_A_LIST || (rows.length === 0 && (endings > 1 || words.length >= TITLE_WORDS));
  }

  /** Another record's address that ends in the same way. */
  #twinOf(address: Address): Address | undefined {
    return this.#byLastStep.get(lastStepOf(address))?.find((other) => recordOf(other) !== recordOf(address));
  }
}
