// Pure: the same response with long text wherever it had text that people read.
import { isRecord } from "../../src/shared/is-record.js";

const UNBREAKABLE = "Donaudampfschifffahrtsgesellschaftskapitaen";
const FILLER = `of the Northern and Western Territories ${UNBREAKABLE}`;
const EMAIL = /^([^\s@]+)@([^\s@]+\.[^\s@]+)$/;
const FIXED_KEY =
  /(^| )(id|ids|uuid|slug|sku|key|code|ref|reference|token|hash|cursor|type|typename|kind|status|state|role|level|priority|severity|variant|currency|unit|locale|lang|language|zone|colou?r|icon|url|uri|href|link|path|src|image|avatar|date|time|at|phone|zip|zipcode|version|format|method)$/;
const FREE_KEY =
  /(name|title|label|subject|text|body|description|summary|comment|message|email|author|customer|company|address|city)s?$/;
const FIXED_VALUE =
  /^(\w+:\/\/|data:|\/|#[\da-f]{3,8}$|\d{4}-\d\d-\d\d|[^\p{L}]*$|[\w.]*[-_]?\d[\w.-]*$|[[{])|^(\w{3},? )?(\d\d? \w{3,9}|\w{3,9} \d\d?),? \d{4}/u;
const MAX_DEPTH = 20;

function mapTexts(value: unknown, change: (text: string, path: string) => string, path = "", depth = 0): unknown {
  if (typeof value === "string") return change(value, path);
  if (depth > MAX_DEPTH) return value;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change, path, depth + 1));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [key, mapTexts(child, change, `${path}.${key}`, depth + 1)]),
  );
}

function isEnum(key: string, values: string[]): boolean {
  if (FREE_KEY.test(key)) return false;
  const repeats = values.length >= 4 && new Set(values).size <= values.length / 2;
  return values.every((value) => /^([a-z_-]+|[A-Z_]+)$/.test(value) || (repeats && /^\S+( \S+)?$/.test(value)));
}

function isOnScreen(value: string, screen: string): boolean {
  // The start is enough, since an app may shorten a text or render its markup.
  const start = value
    .replace(/<[^<>]*>|[*#`]/g, "")
    .trim()
    .replace(/\s+/g, " ")
    .slice(0, 24)
    .toLowerCase();
  return (
    start.length >= 2 && (start.length > 6 ? screen.includes(start) : screen.split(/[^\p{L}\p{N}]+/u).includes(start))
  );
}

/** The places in a response whose text is on the screen, and is neither an id, an enum, a URL nor a date. */
export function findTextPaths(payload: unknown, screenText: string): string[] {
  const screen = screenText.replace(/\s+/g, " ").toLowerCase();
  const samples = new Map<string, string[]>();
  mapTexts(payload, (text, path) => {
    const values = samples.get(path) ?? [];
    if (text && values.length < 30 && samples.size < 500) samples.set(path, [...values, text.slice(0, 500)]);
    return text;
  });
  return [...samples]
    .filter(([path, values]) => {
      const key = (path.split(".").at(-1) ?? "")
        .replace(/([a-z])([A-Z])/g, "$1 $2")
        .replace(/[_-]+/g, " ")
        .toLowerCase();
      if (FIXED_KEY.test(key) || isEnum(key, values)) return false;
      return values.some((value) => !FIXED_VALUE.test(value) && isOnScreen(value, screen));
    })
    .map(([path]) => path);
}

/** It depends on the text alone, so values that agreed, or were unique, still are. */
function lengthen(text: string): string {
  const [, local, domain] = EMAIL.exec(text.length < 255 ? text : "") ?? [];
  if (local && domain)
    return `${`${local}.${UNBREAKABLE.toLowerCase()}`.slice(0, Math.max(64, local.length))}@internationaloperations.${domain}`;
  if (!text || FIXED_VALUE.test(text.slice(0, 500))) return text;
  return text.length > 80 ? `${text} ${UNBREAKABLE} ${text}` : `${text} ${FILLER}`;
}

export function lengthened(payload: unknown, paths: string[]): unknown {
  const wanted = new Set(paths);
  return mapTexts(payload, (text, path) => (wanted.has(path) ? lengthen(text) : text));
}
