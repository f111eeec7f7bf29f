// Pure: which fields of a page's answers are ids, by where else their values stand.
import { proseAmong } from "../mocks/changes/lengthen.js";
import { samplesOf } from "./samples.js";

const MAX = { keys: 4000, keysARecord: 100, depth: 6 };
/** A shorter value stands in many places by chance. */
const LEAST_LENGTH = 3;
const IDENTIFIER = /^[a-z_$][\w$]*$/;

interface Field {
  path: string;
  values: Set<string>;
  /** All the fields of its answer. */
  answer: Map<string, string[]>;
}

function keysIn(value: unknown, found = new Set<string>(), depth = 0): Set<string> {
  if (typeof value !== "object" || !value || depth > MAX.depth || found.size > MAX.keys) return found;
  for (const [key, child] of Object.entries(value).slice(0, MAX.keysARecord)) keysIn(child, found.add(key), depth + 1);
  return found;
}

function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("."));
}

export class References {
  readonly #asked: Set<string>;
  readonly #keys: Set<string>;
  /** The fields that never grow. One that shares their values would lose its match. */
  readonly #fixed: Field[];

  /** `answers` has the results of each call, and `asked` the values that the page's requests ask by. */
  constructor(answers: unknown[][], asked: string[]) {
    this.#keys = keysIn(answers);
    // Keys that are no identifiers are values themselves.
    this.#asked = new Set([...asked, ...[...this.#keys].filter((key) => !IDENTIFIER.test(key))]);
    this.#fixed = answers
      .map(samplesOf)
      .flatMap((answer) =>
        [...answer]
          .filter(([path, values]) => proseAmong(path, values).length === 0 || this.#isLookedUp(values))
          .map(([path, values]) => ({ path, values: new Set(values), answer })),
      );
  }

  isId(path: string, values: string[]): boolean {
    // A record's name may well be a copy of its own id.
    const others = this.#fixed.filter((field) => parentOf(field.path) !== parentOf(path) || !field.answer.has(path));
    return this.#isLookedUp(values) || others.some((field) => this.#sharesWith(field, values));
  }

  /** One tag called "title" is chance. Where most values are keys, as the names of columns are, it is not. */
  #isLookedUp(values: string[]): boolean {
    const telling = values.filter((value) => value.length >= LEAST_LENGTH);
    const keys = telling.filter((value) => this.#keys.has(value));
    return telling.some((value) => this.#asked.has(value)) || keys.length > values.length / 2;
  }

  /** Most of one side's values are the other's, whichever of them refers to the other. */
  #sharesWith(field: Field, values: string[]): boolean {
    const shared = values.filter((value) => value.length >= LEAST_LENGTH && field.values.has(value)).length;
    return shared > values.length / 2 || (shared > 1 && shared > field.values.size / 2);
  }
}
