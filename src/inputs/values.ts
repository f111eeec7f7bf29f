// Pure: the values that a stored read names instead of holding them.
import { unescape } from "node:querystring";
import type { AuthState } from "../config/storage-state.js";
import type { AnswerSummary } from "../protocol/inputs.js";
import type { Visit } from "../protocol/visit.js";
import { digest } from "../shared/digest.js";

export type Values = Map<string, string>;

export const CREDENTIAL_NAME = /auth|token|secret|pass|pwd|jwt|sess|sid\b|jti$|[cx]srf|credential|signature|key$/i;
const REFERENCE = /\{\{([^{}]+)\}\}/g;
const MAX_DEPTH = 8;

function parsed(text: string): unknown {
  try {
    return /^[[{"]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** An app often keeps its token inside JSON. */
export function leavesOf(name: string, value: unknown, depth = 0): [string, string][] {
  const claims = typeof value === "string" && /^eyJ[\w-]+\.([\w-]+)\./.exec(value)?.[1];
  // A page may show what its token says of the user.
  if (claims)
    return [[name, value], ...leavesOf(`${name}/claims`, Buffer.from(claims, "base64url").toString(), depth + 1)];
  const inner = typeof value === "string" ? (parsed(value) ?? value) : value;
  if (typeof inner !== "object" || inner === null || depth > MAX_DEPTH)
    return [[name.replace(/[{}]/g, ""), typeof inner === "string" ? inner : JSON.stringify(inner ?? null)]];
  return Object.entries(inner).flatMap(([key, leaf]) => leavesOf(`${name}/${key}`, leaf, depth + 1));
}

export function loginValues(auth: AuthState | undefined): Values {
  const { cookies = [], origins = [] } = auth?.storageState ?? {};
  return new Map([
    ...cookies.map(({ name, value }): [string, string] => [`cookie/${name}`, value]),
    ...origins.flatMap(({ origin, localStorage, ...databases }, index) => [
      ...localStorage.flatMap(({ name, value }) => leavesOf(`local${index}/${name}`, value)),
      ...leavesOf(`${origin}/databases`, databases),
    ]),
    ...leavesOf("tab", auth?.sessionStorage ?? {}),
  ]);
}

/** Whether a value has the shape of a token or a time. */
export function isTokenOrTime(value: string): boolean {
  return /^(?=.*\d)[^\s@]{16,}$|^1\d{9}/.test(value);
}

/** Of who is signed in. Every login has other tokens and times. */
export function loginDigest(values: Values): string {
  const lasting = [...values].map(([name, value]) => {
    const isPassing = CREDENTIAL_NAME.test(name.replace(/.*\//, "")) || isTokenOrTime(value);
    return `${name}=${isPassing ? "" : value}`;
  });
  return digest(lasting.toSorted().join("\n"));
}

/** The credentials that the config gives. */
export function configValues(baseURL: string, { extraHTTPHeaders = {}, httpCredentials }: Visit["context"]): Values {
  const values: Values = new Map(Object.entries(extraHTTPHeaders).map(([name, value]) => [`header/${name}`, value]));
  const inURL = new URL(baseURL);
  const fromURL = { username: unescape(inURL.username), password: unescape(inURL.password) };
  for (const [index, { username, password }] of [httpCredentials ?? fromURL].flat().entries())
    if (username) values.set(`basic${index}`, Buffer.from(`${username}:${password}`).toString("base64"));
  return values;
}

/** Puts names in place of the values in a text. A short value counts only as a whole word at the text's end. */
export function withReferences(text: string, values: Iterable<[string, string]>): string {
  const isIn = (value: string): boolean =>
    value.length >= 6 ? text.includes(value) : value !== "" && (text === value || text.endsWith(` ${value}`));
  const found = [...values].filter(([, value]) => isIn(value)).toSorted(([, a], [, b]) => b.length - a.length);
  return found.reduce(
    (rest, [name, value]) =>
      rest
        .split(/(\{\{[^{}]+\}\})/)
        .map((part, index) => (index % 2 ? part : part.replaceAll(value, () => `{{${name}}}`)))
        .join(""),
    text,
  );
}

export function referencesIn(text: string): string[] {
  return Array.from(text.matchAll(REFERENCE), ([, name = ""]) => name);
}

export function withValues(template: string, valueOf: (name: string) => string): string {
  return template.replace(REFERENCE, (_, name: string) => valueOf(name));
}

/** Two answers that named one file must still name one file, and what was on the screen must still be the same. */
export function bindingsDigest(answers: AnswerSummary[], pinnedValues: string[]): string {
  const numbers = new Map<string, number>();
  const numberOf = (value: string): number | undefined =>
    (numbers.has(value) ? numbers : numbers.set(value, numbers.size)).get(value);
  return digest(JSON.stringify([answers.map(({ variables }) => variables.map(numberOf)), pinnedValues]));
}

export function serverDigest(fetches: string[]): string {
  return digest([...new Set(fetches)].toSorted().join("\n"));
}
