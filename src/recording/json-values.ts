// Pure: edits the values of any JSON in a text, such as a stream's lines or a socket's message, and keeps every other byte.
import { isUtf8 } from "node:buffer";

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*|true|false|null|[{}[\],:]/g;
/** JSON inside a string counts as structure, down to this depth. */
const MAX_NESTED = 4;

export interface Field {
  /** Keys and indexes. */
  path: string[];
  /** The last key. In `{ "name": "pin", "value": "1234" }`, the value's is "pin". */
  name: string;
  isText: boolean;
}

/** Gives the value to put in its place, or the very same one. */
export type EditValue = (value: string, field: Field) => string;

interface Level {
  key: string | number;
  awaitsKey: boolean;
  label?: string;
}

export function isJson(text: string): boolean {
  try {
    return /^\s*[[{]/.test(text) && JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}

export function decodeJson(base64: string): string | undefined {
  const bytes = Buffer.from(base64, "base64");
  return isUtf8(bytes) && isJson(bytes.toString()) ? bytes.toString() : undefined;
}

function unquote(token: string): string {
  try {
    return token.includes("\\") ? (JSON.parse(token) as string) : token.slice(1, -1);
  } catch {
    return token.slice(1, -1);
  }
}

function nameIn(levels: Level[]): string | undefined {
  const { key, label } = levels.findLast((level) => typeof level.key === "string") ?? {};
  return label && /^(value|v)$/i.test(String(key)) ? label : (key as string | undefined);
}

export function mapJsonValues(text: string, edit: EditValue, outer?: Field, nested = 0): string {
  const levels: Level[] = [];
  return text.replace(TOKEN, (token) => {
    const level = levels.at(-1);
    if (token === "{" || token === "[") levels.push({ key: token === "[" ? 0 : "", awaitsKey: token === "{" });
    else if (token === "}" || token === "]") levels.pop();
    else if (!level) return token;
    else if (token === ":") level.awaitsKey = false;
    else if (token === ",")
      Object.assign(level, typeof level.key === "number" ? { key: level.key + 1 } : { awaitsKey: true });
    else if (level.awaitsKey) level.key = unquote(token);
    else {
      const isText = token.startsWith('"');
      const value = isText ? unquote(token) : token;
      const path = [...(outer?.path ?? []), ...levels.slice(0, 64).map(({ key }) => String(key))];
      const field = { path, name: nameIn(levels) ?? outer?.name ?? "", isText };
      if (/^(name|key|k)$/i.test(String(level.key))) level.label = value;
      const hasJson = isText && nested < MAX_NESTED && isJson(value);
      const edited = hasJson ? mapJsonValues(value, edit, field, nested + 1) : edit(value, field);
      if (edited === value) return token;
      return !isText && /^-?[\d.]+$/.test(edited) ? edited : JSON.stringify(edited);
    }
    return token;
  });
}

export function jsonValuesOf(text: string): [Field, string][] {
  const values: [Field, string][] = [];
  mapJsonValues(text, (value, field) => (values.push([field, value]), value));
  return values;
}

/** The same JSON with a value a line, or with no space at all. */
export function layOut(json: string, isIndented: boolean): string {
  const tokens = json.match(TOKEN) ?? [];
  if (!isIndented) return tokens.join("");
  let depth = 0;
  const lineBreak = (change: number): string => `\n${"  ".repeat(Math.min(32, (depth += change)))}`;
  const laidOut = tokens.map((token, index) => {
    if (token === "{" || token === "[") return /^[}\]]/.test(tokens[index + 1] ?? "") ? token : token + lineBreak(1);
    if (token === "}" || token === "]") return /^[{[]/.test(tokens[index - 1] ?? "") ? token : lineBreak(-1) + token;
    return token === "," ? token + lineBreak(0) : token === ":" ? ": " : token;
  });
  return `${laidOut.join("")}\n`;
}
