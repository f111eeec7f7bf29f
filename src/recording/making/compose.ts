// Pure: makes one page's entries of all the visits to it.
import { groupBy } from "../../shared/group-by.js";
import { textsOf, type Answer, type Entry, type RecordedPage, type Sent } from "../model.js";
import { identityOf, mapRequest, valuesOf } from "../request-values.js";
import { isSecretName } from "../secrets/fields.js";
import type { Marked } from "./passing.js";
import { dataOf, findRestless, withoutTimes } from "./restless.js";

/** One request, and what it got each time. */
export interface Series {
  identity: string;
  variant: string;
  request: Sent;
  answers: Answer[];
  restless: Set<string>;
  taken: string[];
}

type Asked = Marked & { answer: Answer; visit: number; variant: string };

/** A session that had ended, or a request that was cut off, says less of the server than a good answer does. */
function worthOf({ status, error, isUnread }: Answer): number {
  if (isUnread) return 1;
  return status === 0 ? Number(error !== undefined) : status >= 500 || status === 429 ? 2 : status === 401 ? 3 : 4;
}

/** The last answer is given again anyway. */
function withoutRepeats(answers: Answer[], restless: Set<string>): Answer[] {
  const data = answers.map((answer) => dataOf(answer, restless));
  return answers.slice(0, data.findLastIndex((each) => each !== data.at(-1)) + 2);
}

/** A request that is open last is a long poll that waits for news. Any other was cancelled. */
function answersOf(own: Asked[]): Answer[] {
  const all = own.map(({ answer }) => answer);
  const answers = all.some(({ status, isUnread }) => status > 0 && !isUnread)
    ? all.filter(({ isUnread }) => !isUnread)
    : all;
  return answers.filter(
    (answer, index) => worthOf(answer) > 0 || (index === answers.length - 1 && (index === 0 || answer.staysOpen)),
  );
}

function seriesOf(asked: Asked[], restless: Set<string>): Series {
  const tries = [...groupBy(asked, ({ visit }) => visit).values()].map((own) => ({
    ...(own[0] as Asked),
    answers: withoutRepeats(answersOf(own), restless),
  }));
  const rank = ({ answers }: (typeof tries)[number]): number =>
    Math.min(...answers.map((answer, index) => (index > 0 && answer.status === 0 ? 4 : worthOf(answer)))) * 1e6 +
    Math.min(999, answers.length) * 1000 +
    Math.min(999, answers[0]?.messages?.length ?? 0);
  const { request, variant, answers, taken } = tries.reduce((best, next) => (rank(next) > rank(best) ? next : best));
  const isKept = ([name]: [string, string]): boolean =>
    !restless.has(`header ${name}`) ||
    isSecretName(name) ||
    /^(content-|link$|location$)|count|total|ratelimit/.test(name);
  const calm = answers.map((answer) => ({
    ...answer,
    headers: Object.fromEntries(Object.entries(answer.headers).filter(isKept)),
  }));
  return { identity: identityOf(request), variant, request, answers: calm, restless, taken };
}

function isOrphan({ taken }: Series, all: Series[]): boolean {
  const gives = (word: string, { request, answers }: Series): boolean =>
    ![...valuesOf(request).values()].some((value) => value.includes(word)) &&
    answers.some((answer) => textsOf(answer).some((text) => text.includes(word)));
  return taken.some((word) => !all.some((other) => gives(word, other)));
}

/** Of two visits that are as good, the earlier counts. */
export function composeSeries(visits: { variant: string; exchanges: Marked[] }[]): Series[] {
  const asked = visits.flatMap(({ variant, exchanges }, visit) =>
    exchanges.flatMap(({ answer, ...rest }): Asked[] => (answer ? [{ ...rest, answer, visit, variant }] : [])),
  );
  const all = [...groupBy(asked, ({ request }) => identityOf(request)).values()].flatMap((same) => {
    const variants = [...groupBy(same, ({ variant }) => variant).values()];
    const firsts = (own: Asked[]): Answer[] =>
      [...groupBy(own, ({ visit }) => visit).values()].map(([first]) => (first as Asked).answer);
    const restless = new Set(
      variants.flatMap((own) => [...findRestless(firsts(own).filter(({ status }) => status > 0))]),
    );
    const series = variants.map((own) => seriesOf(own, restless));
    const textOf = ({ answers }: Series): string => answers.map((answer) => dataOf(answer, restless)).join();
    const plain = series.find(({ variant }) => variant === "");
    const isNews = (each: Series): boolean =>
      !plain || (textOf(each) !== textOf(plain) && each.answers[0]?.status !== 0);
    return series.filter((each) => each === plain || isNews(each));
  });
  return all.filter((series) => !isOrphan(series, all));
}

export function inStableOrder(entries: Entry[]): Entry[] {
  const keyed = entries.map((entry) => ({ entry, key: `${identityOf(entry.request)} ${entry.variant}` }));
  return keyed.toSorted((a, b) => Number(a.key > b.key) - Number(a.key < b.key)).map(({ entry }) => entry);
}

/** Whether nothing differs but the day, and what differs each time. */
export function hasSameData(old: RecordedPage, page: RecordedPage, series: Series[]): boolean {
  const keyOf = ({ request, variant }: Pick<Entry, "request" | "variant">): string =>
    `${identityOf(mapRequest(request, withoutTimes))} ${variant}`;
  const restless = groupBy(series, keyOf);
  const describe = ({ entries, login = "", replaced }: RecordedPage): string => {
    const answers = entries.map((entry) => {
      const places = new Set(restless.get(keyOf(entry))?.flatMap((each) => [...each.restless]));
      return `${keyOf(entry)} ${dataOf(entry.answer, places)}`;
    });
    // Each login makes keys of its own.
    return JSON.stringify([
      [...new Set(answers)].toSorted(),
      withoutTimes(login.replace(/,"keys":\[(?!.*,"keys":\[).*/, "")),
      replaced,
    ]);
  };
  return describe(old) === describe(page);
}
