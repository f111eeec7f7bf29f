// Finds the secrets in what the visits saw: by what the page does with a value, by its field, and by its shape.
import { unescape } from "node:querystring";
import type { AuthState } from "../../config/storage-state.js";
import { CREDENTIAL_NAME } from "../../inputs/values.js";
import type { Heard, HeardExchange } from "../../protocol/recording.js";
import { withoutQuery } from "../../shared/urls.js";
import { decodeJson, isJson, jsonValuesOf, type Field } from "../json-values.js";
import { textsOf } from "../model.js";
import { valuesOf } from "../request-values.js";
import { fieldMatcher, isSecretField, isSecretName, looksLikeToken, looksPersonal, looksRandom } from "./fields.js";
import { secretsInText } from "./in-text.js";
import { UUID } from "./shapes.js";
import { storedValuesOf } from "./login.js";
import { ENCODED, JWT, StandIns } from "./stand-ins.js";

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
  /** The values that name a record: the segments of every address, and the ids in the answers. */
  readonly #ids = new Set<string>();
  readonly #isPlain: (field: Field) => boolean;

  constructor({ replaced, plain }: Record<"replaced" | "plain", string[]>, addresses: string[], visits: Heard[]) {
    this.#replaced = replaced.map((name) => [name, fieldMatcher([name])]);
    this.#isPlain = fieldMatcher(plain);
    this.standIns = new StandIns(fieldMatcher(replaced), this.#isPlain);
    const exchanges = visits.flatMap((visit) => visit.exchanges);
    for (const address of new Set([...addresses, ...exchanges.map(({ request }) => withoutQuery(request.url))]))
      for (const word of unescape(address).split(/[/?&=#]/)) this.#ids.add(word);
    for (const text of new Set(
      exchanges.flatMap(({ request, answer }) => (answer && !isAsset(request) ? textsOf(answer) : [])),
    ))
      for (const [, id = ""] of text.matchAll(/"(?:_?id|uu?id|\w{1,30}(?:_id|Id|ID))": ?"([^"]{16,64})"/g))
        this.#ids.add(id);
  }

  learnLogin(login: AuthState): void {
    this.#learnCookies(login.storageState.cookies);
    for (const values of storedValuesOf(login)) this.#learnText(JSON.stringify(values), "storage", true);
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
          (place.startsWith("header/")
            ? isSteady(name)
            : place.startsWith("query/") && (!UUID.test(value) || /^(key|code)$/.test(name)));
        const field = { path, name, isText: true };
        // A nonce is told by differing between visits.
        if (this.#isPlain(field) || /nonce$/i.test(name)) continue;
        if (isKey || isSecretField(field, value)) this.#learnToken(value, place);
        this.#learnInText(value, place);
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
      if (name !== "set-cookie" && isSecretName(name)) this.learnCredential(value, `${seed} ${name}`);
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
      if (this.#isPlain(field)) continue;
      if (value.length >= 12) this.#learnInText(value, own);
      if (isSecretField(field, value) || (isStored && this.#isUnnamedKey(value))) this.#learnToken(value, own);
      else if (wanted) this.standIns.addPersonal(value, wanted);
      else if (looksPersonal(field, value)) this.personal.add(field.name);
    }
    for (const [encoded] of text.matchAll(ENCODED))
      this.#learnText(decodeJson(encoded.split(".")[1] ?? encoded) ?? "", "claims", false);
    if (!isJson(text)) this.#learnInText(text, seed);
  }

  #learnInText(text: string, seed: string): void {
    for (const [index, { value, name, isPassword }] of secretsInText(text).entries())
      if (isPassword) this.standIns.addWord(value);
      else this.#learnToken(value, `${seed} ${name} ${index}`);
  }

  #isUnnamedKey(value: string): boolean {
    return value.length >= LEAST_UNNAMED && looksRandom(value) && !this.#ids.has(value) && !value.includes("://");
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
