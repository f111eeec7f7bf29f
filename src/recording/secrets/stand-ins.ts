// Pure: the values that a recording must not hold, and what takes the place of each, however a text has escaped it.
import { passwordHider, type Hide } from "../../report/passwords.js";
import { escapeRegExp } from "../../shared/escape-regexp.js";
import { decodeJson, mapJsonValues, type Field } from "../json-values.js";
import { isPasswordField } from "./fields.js";
import { personalLike, tokenLike } from "./shapes.js";

/** A shorter value is part of other words by chance, so it counts only where it stands alone. */
const LEAST_INSIDE_WORD = 8;
const LEAST_ALONE = 4;
export const JWT = /eyJ[\w-]{6,}\.eyJ[\w-]{2,}\.[\w-]*/g;
/** A JWT, or JSON in base64. */
export const ENCODED = new RegExp(String.raw`${JWT.source}|eyJ[\w+/-]{12,}={0,2}`, "g");

const SPELLINGS: ((text: string) => string)[] = [
  (text) => text,
  (text) => encodeURIComponent(text.toWellFormed()),
  (text) => encodeURIComponent(text.toWellFormed()).replaceAll("%20", "+"),
  (text) => encodeURIComponent(encodeURIComponent(text.toWellFormed())),
  (text) => JSON.stringify(text).slice(1, -1),
  (text) => text.replaceAll("/", String.raw`\/`),
  (text) => text.replace(/[&<>"'+]/g, (sign) => `&#${sign.charCodeAt(0)};`),
  (text) => Buffer.from(text).toString("latin1"),
  (text) => (text.length < LEAST_INSIDE_WORD ? text : Buffer.from(text).toString("base64").replace(/=+$/, "")),
];

/** As a name, an address or a telephone number may stand elsewhere. */
const VARIANTS: ((text: string) => string)[] = [
  (text) => text.toLowerCase(),
  (text) => text.toUpperCase(),
  (text) => text.replace(/[ ()-]/g, ""),
];

export class StandIns {
  readonly #known = new Map<string, string>();
  /** The values of these stay where they are no secret or personal field, since they are also words of the app. */
  readonly #inFieldOnly = new Map<string, string>();
  readonly #passwords: string[] = [];
  readonly #isPersonal: (field: Field) => boolean;
  readonly #isPlain: (field: Field) => boolean;
  #prepared: { pattern: RegExp; spelled: Map<string, string>; hide: Hide } | undefined;

  constructor(isPersonal: (field: Field) => boolean, isPlain: (field: Field) => boolean) {
    [this.#isPersonal, this.#isPlain] = [isPersonal, isPlain];
  }

  has(value: string): boolean {
    return this.#known.has(value);
  }

  addToken(value: string, seed: string): void {
    if (value.length >= LEAST_INSIDE_WORD) this.#add(value, () => tokenLike(value, seed));
  }

  /** For a token that a server has escaped in a way of its own. */
  addSpelling(escaped: string, value: string): void {
    const standIn = this.#known.get(value);
    if (standIn !== undefined) this.#add(escaped, () => encodeURIComponent(standIn));
  }

  addPassword(value: string): void {
    if (value.length >= LEAST_INSIDE_WORD && !this.has(value)) this.#passwords.push(value);
    this.addWord(value);
  }

  /** For a password that only an answer has. */
  addWord(value: string): void {
    if (value.length >= LEAST_ALONE) this.#add(value, () => "x".repeat(value.length));
  }

  addPersonal(value: string, field: string): void {
    if (this.#inFieldOnly.has(value) || /^(true|false|null|)$/.test(value)) return;
    const standIn = personalLike(value, `${field} ${this.#inFieldOnly.size}`);
    this.#inFieldOnly.set(value, standIn);
    const isCommon = /^[\d.-]{1,5}$|^[a-z]{1,7}$/.test(value) || value.length < LEAST_ALONE;
    if (isCommon) return;
    this.#add(value, () => standIn);
    if (value.length < LEAST_INSIDE_WORD) return;
    for (const vary of VARIANTS)
      if (vary(value).length >= LEAST_INSIDE_WORD) this.#add(vary(value), () => vary(standIn));
  }

  /** Bytes must keep their length, which a binary format may have stated. */
  scrub(text: string, isBinary = false): string {
    const { hide } = this.#prepare();
    const sameLength = (made: string, { length }: string): string =>
      isBinary ? made.padEnd(length, "x").slice(0, length) : made;
    const decoded = text.replace(ENCODED, (encoded) => sameLength(this.#scrubEncoded(encoded), encoded));
    if (isBinary) return this.#replace(decoded, sameLength);
    const inFields = mapJsonValues(decoded, (value, field) => {
      if (this.#isPersonal(field) && this.#inFieldOnly.has(value)) return this.#inFieldOnly.get(value) ?? "";
      if (isPasswordField(field, value) && !this.has(value) && !this.#isPlain(field))
        return (field.isText ? "x" : "1").repeat(value.length);
      // JSON has many ways to escape a letter.
      return field.isText && /[^\w .-]/.test(value) ? this.#replace(value) : value;
    });
    return hide(this.#replace(inFields));
  }

  /** For a third party's script or style, which has no fields. */
  scrubAsset(text: string): string {
    return this.#replace(text, (made, real) =>
      real.length < LEAST_INSIDE_WORD * 2 ? real : made.padEnd(real.length, "x").slice(0, real.length),
    );
  }

  /** An app reads a JWT's claims, and cannot check its signature. */
  #scrubEncoded(encoded: string): string {
    const [first = "", claims, signature = ""] = encoded.split(".");
    const json = decodeJson(claims ?? first);
    if (json === undefined) return claims === undefined ? encoded : tokenLike(encoded, "token");
    const clean = Buffer.from(this.scrub(json));
    if (claims === undefined)
      return clean.toString() === json
        ? encoded
        : clean.toString(/[-_]/.test(encoded) || encoded.length % 4 > 0 ? "base64url" : "base64");
    const marked = clean.toString().replace(/^\s*\{(?!"standIn"|\s*\})/, '{"standIn":true,');
    return [first, Buffer.from(marked).toString("base64url"), "standin".padEnd(signature.length, "0")].join(".");
  }

  #replace(text: string, fit = (made: string, _real: string): string => made): string {
    const { pattern, spelled } = this.#prepare();
    return text.replace(pattern, (real) => fit(spelled.get(real) ?? "", real));
  }

  #add(value: string, make: () => string): void {
    if (this.has(value)) return;
    this.#known.set(value, make());
    this.#prepared = undefined;
  }

  #prepare(): { pattern: RegExp; spelled: Map<string, string>; hide: Hide } {
    if (this.#prepared) return this.#prepared;
    const spelled = new Map<string, string>();
    for (const spell of SPELLINGS.toReversed())
      for (const [value, standIn] of this.#known) spelled.set(spell(value), spell(standIn));
    // The longest goes first, since it may hold another.
    const patterns = [...spelled.keys()]
      .toSorted((a, b) => b.length - a.length)
      .map((real) =>
        real.length < LEAST_INSIDE_WORD
          ? String.raw`(?<![A-Za-z\d])${escapeRegExp(real)}(?![A-Za-z\d])`
          : escapeRegExp(real),
      );
    const pattern = new RegExp(patterns.join("|") || "(?!)", "g");
    return (this.#prepared = { pattern, spelled, hide: passwordHider(this.#passwords) });
  }
}
