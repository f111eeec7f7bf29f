// Pure: turns what a visit received into what may be stored of it.
import { withoutTimestamps } from "../../src/inputs/answer.js";
import {
  bindingsDigest,
  configValues,
  CREDENTIAL_NAME,
  loginDigest,
  loginValues,
  referencesIn,
  withReferences,
  withValues,
  type Values,
} from "../../src/inputs/values.js";
import type { AnswerSummary, Read, StoredRead, VisitInputs } from "../../src/protocol/inputs.js";
import type { JobTask } from "../../src/protocol/messages.js";
import { holdsCredential } from "../../src/report/redact.js";
import { withoutQuery } from "../../src/shared/urls.js";
import { readableCookies, SentCookies } from "./describe-cookies.js";

export type Received = Read & AnswerSummary;

type Task = Pick<JobTask, "visit" | "auth"> & { settings: { baseURL: string } };

/** They belong to one connection or one request, or would keep pages from sharing a read. */
const PASSING_HEADER =
  /^(:|if-|x-statecraft|proxy-)|^(host|connection|accept-encoding|priority|cache-control|pragma|baggage|b3)$|trace|(request|correlation)-?id/;

function toTemplate(
  { variables: _variables, cookies: _cookies, ...read }: Received,
  cookies: SentCookies,
  known: Values,
): StoredRead {
  const headers = Object.entries(read.headers).flatMap(([name, value]): [string, string][] => {
    if (name === "referer") return [[name, new URL("/", value).href]];
    const template = name === "cookie" ? cookies.templateOf(value, known) : withReferences(value, known);
    const isBrowsersOwn = /^(sec-|accept$|user-agent|origin|upgrade-)/.test(name);
    return PASSING_HEADER.test(name) || !template ? [] : [[name, isBrowsersOwn ? value : template]];
  });
  const url = withoutTimestamps(read.url.replace(/#.*/, ""));
  const { origin } = new URL(url);
  return {
    ...read,
    url: origin + withReferences(url.slice(origin.length), known),
    headers: Object.fromEntries(headers.toSorted(([a], [b]) => (a < b ? -1 : 1))),
  };
}

function hasOwnCredential({ url, headers }: Read): boolean {
  const literal = (template: string): string => withValues(template, () => "");
  const parameters = [...new URL(literal(url)).searchParams];
  const isCredential = ([name, value]: [string, string]): boolean =>
    name !== "cookie" &&
    (holdsCredential(literal(value)) ||
      (CREDENTIAL_NAME.test(name.replace(/author(?!iz)|passenger/i, "")) &&
        value !== "" &&
        referencesIn(value).length === 0));
  return holdsCredential(literal(withoutQuery(url))) || [...parameters, ...Object.entries(headers)].some(isCredential);
}

/** `shown` is all the text that the visit can put in a picture or a report. */
export function describeInputs(
  task: Task,
  received: Received[],
  shown: string,
  hasReadCookies: boolean,
): Omit<VisitInputs, "variables"> {
  const cookies = new SentCookies(task);
  const login = loginValues(task.auth);
  const known: Values = new Map([...configValues(task.settings.baseURL, task.visit.context), ...login]);
  const variables = new Set<string>();
  const pinned: string[] = [];
  const reads = received.map((answer, index) => {
    const read = toTemplate(answer, cookies, known);
    for (const [name, value] of cookies.noteAnswer(answer, index)) known.set(name, value);
    for (const [place, value] of answer.variables.entries()) {
      if (variables.has(value)) continue;
      variables.add(value);
      known.set(`${index}.${place}`, value);
      // An id may be shown cut short. An earlier read has no way to name a later answer's value.
      const isShown = shown.includes(value.includes(".") ? value : value.slice(0, 6));
      if (isShown || received.slice(0, index + 1).some(({ url }) => url.includes(value)))
        pinned.push(`${index}.${place}`);
    }
    return read;
  });
  for (const [name, value] of login) if (value.length >= 6 && shown.includes(value)) pinned.push(name);
  const secret = new Set(reads.filter(hasOwnCredential));
  return {
    auth: task.visit.auth,
    login: loginDigest(login),
    reads: reads.map((read) => (secret.has(read) ? undefined : read)),
    pinned,
    bindings: bindingsDigest(
      received,
      pinned.map((name) => known.get(name) ?? ""),
    ),
    cookies: hasReadCookies ? readableCookies(task, received, shown) : [],
    doubts: [
      ...Array.from(
        secret,
        ({ method, url }) =>
          `${method} ${withoutQuery(url)} has a credential that is not the login's, and none is stored`,
      ),
      ...Array.from(cookies.withheld, (name) => `the cookie ${name} may be a credential, and none is stored`),
    ],
  };
}
