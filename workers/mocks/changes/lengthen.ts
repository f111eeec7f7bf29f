// Pure: the same result with long text wherever it had text that people read.
import { UNSEEN_MARK } from "../../../src/shared/screen.js";
import { wordsOf } from "../../../src/shared/words.js";
import { LONG_TEXT } from "../../common/long-text.js";
import { editLeaves } from "./leaves.js";

const EMAIL = /^([^\s@]+)@([^\s@]+\.[^\s@]+)$/;
const FIXED_KEY =
  /(^| )(id|ids|uuid|slug|sku|key|code|ref|reference|token|hash|cursor|type|typename|kind|status|state|role|level|priority|severity|variant|currency|unit|locale|lang|language|zone|colou?r|icon|url|uri|href|link|path|src|image|avatar|date|time|at|phone|zip|zipcode|version|format|method)$/;
const FREE_KEY =
  /(name|title|label|subject|text|body|description|summary|comment|message|email|author|customer|company|address|city)s?$/;
const NO_TEXT =
  /^(\w+:\/\/|data:|\/|#[\da-f]{3,8}$|\d{4}-\d\d-\d\d|[^\p{L}]*$|[[{])|^(\w{3},? )?(\d\d? \w{3,9}|\w{3,9} \d\d?),? \d{4}/u;
const CODE = /^[\w.]*[-_]?\d[\w.-]*$/;

function isEnum(values: string[]): boolean {
  const repeats = values.length >= 4 && new Set(values).size <= values.length / 2;
  return values.every((value) => /^([a-z_-]+|[A-Z_]+)$/.test(value) || (repeats && /^\S+( \S+)?$/.test(value)));
}

/** Those of a field's values that may grow: no ids, enums, URLs or dates. */
export function proseAmong(path: string, values: string[]): string[] {
  const key = wordsOf(path.split(".").at(-1) ?? "").join(" ");
  const isFree = FREE_KEY.test(key);
  if (FIXED_KEY.test(key) || (!isFree && isEnum(values))) return [];
  return values.filter((value) => !NO_TEXT.test(value) && (isFree || !CODE.test(value)));
}

/** It depends on the text alone, so values that agreed, or were unique, still are. */
function lengthen(text: string): string {
  const { word, phrase } = LONG_TEXT;
  const [, local, domain] = EMAIL.exec(text.length < 255 ? text : "") ?? [];
  if (local && domain)
    return `${`${local}.${word.toLowerCase()}`.slice(0, Math.max(64, local.length))}@internationaloperations.${domain}`;
  if (!text || NO_TEXT.test(text.slice(0, 500))) return text;
  return text.length > 80 ? `${text} ${word} ${text}` : `${text} ${phrase} ${word}`;
}

/** Another value that looks the same. An email is left out, since it would no longer be valid. */
function mark(text: string): string {
  if (lengthen(text) === text || EMAIL.test(text.length < 255 ? text : "")) return text;
  // Right after Markdown's closing stars, it would keep them from closing.
  return /[\p{L}\d]$/u.test(text.slice(-2)) ? text + UNSEEN_MARK : `${text} ${UNSEEN_MARK}`;
}

function editTexts(value: unknown, paths: string[], edit: (text: string) => string): unknown {
  const wanted = new Set(paths);
  return editLeaves(value, (leaf, { path }) => (typeof leaf === "string" && wanted.has(path) ? edit(leaf) : leaf));
}

export function lengthened(value: unknown, paths: string[]): unknown {
  return editTexts(value, paths, lengthen);
}

/** Changes the texts that would grow, but not their size. A page that then reads differently looks things up by them. */
export function marked(value: unknown, paths: string[]): unknown {
  return editTexts(value, paths, mark);
}
