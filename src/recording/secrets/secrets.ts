// Finds the secrets in what the visits saw: by what the page does with a value, by its field, and by its shape.
import { unescape } from "node:querystring";
import type { AuthState } from "../../config/storage-state.js";
import { CREDENTIAL_NAME } from "../../inputs/values.js";
import type { Heard, HeardExchange } from "../../protocol/recording.js";
import { VENDOR_TOKEN } from "../../report/redact.js";
import { withoutQuery } from "../../shared/urls.js";
import { isJson, jsonValuesOf, type Field } from "../json-values.js";
import { textsOf } from "../model.js";
import { valuesOf } from "../request-values.js";
import { fieldMatcher, isSecretField, looksLikeToken, looksPersonal, looksRandom, SECRET_NAME } from "./fields.js";
import { decodeJson, ENCODED, JWT, StandIns } from "./stand-ins.js";

/** In an address, a form, markup or a config's text. */
const NAMED_VALUE = /([\w.-]{2,40})["']?(?:\s(?:content|value))?\s{0,3}[:=>]\s{0,3}["']?([\w.~+/=%-]{8,})/g;
const BY_SHAPE = new RegExp(
  String.raw`${VENDOR_TOKEN.source}|(?<=PRIVATE KEY-----\s{0,4})[\w+/=\s]{40,}|(?<=\bBearer )[\w.~+/=-]{12,}|(?<=://[^\s/:@"]{1,60}:)[^\s/@"]{4,200}(?=@)`,
  "g",
);
/** A value in storage or in a header that is this long, and looks random, is taken for a key whatever it is called. */
const LEAST_UNNAMED = 16;

export function isAsset({ type }: { type: string }): boolean {
  return !["fetch", "xhr", "eventsource", "websocket"].includes(type);
}

export class Secrets {
  readonly standIns: StandIns;
  /** The names of the fields that look personal, and are kept. */
  readonly personal = new Set<string>();
  /** Those of the fields to replace that an answer has. */
  readonly met = new Set<string>();
  readonly #replaced: [string, (field: Field) => boolean][];
  readonly #read = new Set<string>();
  /** The segments of every address. A value there names a record, which a page's own address may name too. */
  readonly #inPaths = new Set<string>();

  constructor(replaced: string[], addresses: string[]) {
    this.#replaced = replaced.map((name) => [name, fieldMatcher([name])]);
    this.standIns = new StandIns(fieldMatcher(replaced));
    for (const address of addresses) for (const word of unescape(address).split(/[/?&=#]/)) this.#inPaths.add(word);
  }

  learnLogin({ storageState: { cookies, origins }, sessionStorage }: AuthState): void {
    this.#learnCookies(cookies);
    this.#learnText(JSON.stringify([origins, sessionStorage]), "storage", true);
  }

  learnVisit({ exchanges, cookies, credentials }: Heard): void {
    const counts = new Map<string, number>();
    for (const exchange of exchanges) {
      const address = `${exchange.request.method} ${withoutQuery(exchange.request.url).replace(/^\w+:\/\/[^/]*/, "")}`;
      // The same in each recording, and another for each page of a list.
      const seed = `${address} ${counts.set(address, (counts.get(address) ?? 0) + 1).get(address)}`;
      this.#learnAnswer(exchange, seed);
    }
    this.#learnCookies(cookies);
    for (const [name, value] of credentials) this.learnCredential(value, `header ${name}`);
    // A key is the same for a whole visit, where the id of an action or of a request is not.
    const isSteady = (header: string): boolean =>
      new Set(exchanges.flatMap(({ request }) => request.headers[header] ?? [])).size === 1;
    for (const { request } of exchanges)
      for (const [place, value] of valuesOf(request)) {
        const path = place.split("/");
        const name = path.at(-1) ?? "";
        const isKey =
          this.#isUnnamedKey(value) &&
          (place.startsWith("header/") ? isSteady(name) : /^query\/(key|code)$/.test(place));
        // A nonce is told by differing between visits.
        if (isKey || (isSecretField({ path, name, isText: true }, value) && !/nonce$/i.test(name)))
          this.#learnToken(value, place);
        for (const [found] of value.matchAll(BY_SHAPE)) this.#learnToken(found, place);
      }
  }

  learnCredential(value: string, seed: string): void {
    const [, scheme, token = value] = /^(\w+) (\S+)$/.exec(value) ?? [];
    if (/^basic$/i.test(scheme ?? ""))
      this.standIns.addPassword(
        Buffer.from(token, "base64")
          .toString()
          .replace(/^[^:]*:/, ""),
      );
    if (scheme ?? (CREDENTIAL_NAME.test(seed) || looksLikeToken(token))) this.#learnToken(token, seed);
  }

  #learnAnswer({ request, answer }: HeardExchange, seed: string): void {
    if (!answer || isAsset(request)) return;
    for (const [name, value] of Object.entries(answer.headers)) {
      const cookies = name === "set-cookie" ? [...value.matchAll(/^([^=\n]*)=([^;\n]*)(.*)/gm)] : [];
      this.#learnCookies(
        cookies.map(([, own = "", text = "", rest = ""]) => ({
          name: own,
          value: text,
          httpOnly: /httponly/i.test(rest),
        })),
      );
      if (name !== "set-cookie" && SECRET_NAME.test(name)) this.learnCredential(value, `${seed} ${name}`);
    }
    for (const [index, text] of textsOf(answer).toReversed().entries())
      this.#learnText(text, `${seed} ${index}`, false);
  }

  #learnCookies(cookies: Heard["cookies"]): void {
    for (const { name, value, httpOnly } of cookies) {
      const [text, seed] = [unescape(value), `cookie ${name}`];
      const isStructure = isJson(text) || decodeJson(text.replace(/^base64-/, "")) !== undefined;
      this.#learnText(text, seed, true);
      // A script may read what it holds.
      if (isStructure && !httpOnly) continue;
      if (httpOnly || CREDENTIAL_NAME.test(name) || this.#isUnnamedKey(text)) this.#learnToken(text, seed);
      this.standIns.addSpelling(value, text);
    }
  }

  #learnText(text: string, seed: string, isStored: boolean): void {
    if (this.#read.has(text)) return;
    this.#read.add(text);
    for (const [field, value] of jsonValuesOf(text)) {
      const own = `${seed} ${isStored ? field.name : field.path.join("/")}`;
      const wanted = this.#replaced.find(([, matches]) => matches(field))?.[0];
      if (wanted) this.met.add(wanted);
      const isStorageKey = isStored && field.path.at(-1) === "name";
      if (isSecretField(field, value) || (isStored && !isStorageKey && this.#isUnnamedKey(value)))
        this.#learnToken(value, own);
      else if (wanted) this.standIns.addPersonal(value, wanted);
      else if (looksPersonal(field, value)) this.personal.add(field.name);
    }
    for (const [encoded] of text.matchAll(ENCODED))
      this.#learnText(decodeJson(encoded.split(".")[1] ?? encoded) ?? "", "claims", false);
    for (const [index, [found]] of [...text.matchAll(BY_SHAPE)].entries()) this.#learnToken(found, `${seed} ${index}`);
    for (const [index, [, name = "", value = ""]] of [...text.matchAll(NAMED_VALUE)].entries())
      if (SECRET_NAME.test(name) && looksLikeToken(value)) this.#learnToken(value, `${seed} ${name} ${index}`);
  }

  #isUnnamedKey(value: string): boolean {
    return value.length >= LEAST_UNNAMED && looksRandom(value) && !this.#inPaths.has(value) && !value.includes("://");
  }

  #learnToken(value: string, seed: string): void {
    // These keep their claims, and lose their signature wherever they stand.
    const signature = value.match(JWT)?.[0].split(".")[2];
    if (signature !== undefined) return this.#learnText(value, seed, false);
    if (
      /^(base64-)?eyJ/.test(value) &&
      !seed.startsWith("cookie") &&
      !seed.startsWith("header") &&
      this.#holdsToken(value)
    )
      return;
    this.standIns.addToken(value, seed);
    // A signed cookie has the session's id in it, which an answer may tell alone.
    for (const [index, part] of value.split(/[.:|]/).entries())
      if (part.length >= LEAST_UNNAMED && looksRandom(part)) this.standIns.addToken(part, `${seed} ${index}`);
  }

  /** JSON in base64 that the app unpacks is cleaned from within. */
  #holdsToken(value: string): boolean {
    const json = decodeJson(value.replace(/^base64-/, "")) ?? "";
    return jsonValuesOf(json).some(([field, inner]) => isSecretField(field, inner));
  }
}
