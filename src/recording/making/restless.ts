// Pure: the parts of an answer that differ each time that it is asked for, such as how long a search took. They are no
// news, so they make no diff.
import { jsonValuesOf, mapJsonValues, type Field } from "../json-values.js";
import type { Answer } from "../model.js";
import { TIME } from "../request-values.js";
import { JWT } from "../secrets/stand-ins.js";

function textsIn({ body, messages = [] }: Answer): string[] {
  return [body, ...messages].map(({ text }) => text);
}

function placeOf(index: number, { path }: Field): string {
  return [index, ...path].join("/");
}

function valuesIn(answer: Answer): Map<string, string> {
  const inTexts = textsIn(answer).flatMap((text, index) =>
    jsonValuesOf(text).map(([field, value]) => [placeOf(index, field), value] as const),
  );
  return new Map([
    ...Object.entries(answer.headers).map(([name, value]) => [`header ${name}`, value] as const),
    ...inTexts,
  ]);
}

/** `answers` are those that several visits got when they first asked. */
export function findRestless([first, ...others]: Answer[]): Set<string> {
  const signatureOf = (answer: Answer): string => JSON.stringify([answer.headers, textsIn(answer)]);
  const unlike = first
    ? others.filter((other) => other.status === first.status && signatureOf(other) !== signatureOf(first))
    : [];
  if (!first || unlike.length === 0) return new Set();
  const own = [...valuesIn(first)];
  return new Set(
    unlike
      .slice(0, 8)
      .map(valuesIn)
      .flatMap((values) => own.flatMap(([place, value]) => (values.get(place) === value ? [] : place))),
  );
}

export function withoutTimes(text: string): string {
  return withoutTokenTimes(text)
    .replace(TIME, "")
    .replace(/\{\{now[^}]*\}\}/g, "")
    .replace(/\d{4}-\d\d-\d\d/g, "");
}

/** Each login has tokens with other times, and perhaps of another length. */
function withoutTokenTimes(text: string): string {
  return text.replace(/(?<![.\w])standin[\w.:|%=]*/g, "").replace(JWT, (token) =>
    Buffer.from(token.split(".")[1] ?? "", "base64url")
      .toString()
      .replace(TIME, "")
      .replace(/\W/g, ""),
  );
}

/** The same for two answers with the same data. */
export function dataOf(answer: Answer, restless: Set<string>): string {
  const { status, headers, error } = answer;
  const texts = textsIn(answer).map((text, index) =>
    withoutTokenTimes(
      restless.size === 0
        ? text
        : mapJsonValues(text, (value, field) => (restless.has(placeOf(index, field)) ? "" : value)),
    ),
  );
  const kept = Object.entries(headers).flatMap(([name, value]) =>
    restless.has(`header ${name}`) || /^(etag|last-modified)$|ratelimit/.test(name)
      ? []
      : `${name} ${withoutTokenTimes(value)}`,
  );
  return JSON.stringify([status, error, kept.toSorted(), texts]);
}
