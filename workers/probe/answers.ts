// Pure: what one call's answer holds, and what of that is on the screen.
import type { ProbedCall } from "../../src/protocol/probe.js";
import { isRecord } from "../../src/shared/is-record.js";
import { emptied, lostItems } from "../mocks/changes/empty.js";
import { proseAmong } from "../mocks/changes/lengthen.js";
import type { References } from "./references.js";
import { samplesOf } from "./samples.js";
import { withoutMarkup, type ScreenIndex } from "./shown.js";
import { talliesOf } from "./tallies.js";

const MAX = { values: 4000, shown: 300, shownAPath: 10, depth: 6 };

export type AnswerFacts = Pick<
  ProbedCall,
  | "collections"
  | "hasCollection"
  | "shownIn"
  | "listShownIn"
  | "itemPaths"
  | "textPaths"
  | "namePaths"
  | "shownValues"
  | "shape"
  | "sizes"
  | "figures"
  | "isAggregate"
>;

function hasList(value: unknown, depth = 0): boolean {
  return (
    Array.isArray(value) ||
    (isRecord(value) && depth < MAX.depth && Object.values(value).some((child) => hasList(child, depth + 1)))
  );
}

export interface Surroundings {
  screen: ScreenIndex;
  /** What a list at the top of the answer holds. */
  name: string;
  /** Each result is a message, which may be one item of a collection. */
  isStream: boolean;
  pageNames: string[];
  /** Its lists must stay. */
  isLookup: boolean;
  references: References;
}

export function studyJson(
  results: unknown[],
  { screen, name, isStream, isLookup, pageNames, references }: Surroundings,
): AnswerFacts {
  const rests = results.map((result) => (isLookup ? result : emptied(result, name, pageNames)));
  const samples = samplesOf(results);
  const outsideLists = samplesOf(rests);
  const shown = [...samples].flatMap(([path, values]) => {
    const hits = values.map((value) => ({ value, texts: screen.find(value) })).filter(({ texts }) => texts.length > 0);
    return hits.length > 0 ? { path, values, hits, texts: hits.flatMap(({ texts }) => texts) } : [];
  });
  const collections = results.flatMap((result, index) => lostItems(result, rests[index], name)).map(({ key }) => key);
  // Where messages hold no list, they are the items. One that only repeats itself is a status.
  const isItems =
    isStream && collections.length === 0 && shown.some(({ hits }) => hits.some(({ value }) => /\p{L}/u.test(value)));
  const inLists = shown.filter(({ path }) => isItems || !outsideLists.has(path));
  const textsOf = (entries: typeof shown): string[] =>
    [...new Set(entries.flatMap(({ texts }) => texts))].slice(0, MAX.shown);
  const mayGrow = ({ path, values, hits }: (typeof shown)[number]): boolean => {
    const prose = proseAmong(path, values);
    return hits.some(({ value }) => prose.includes(value));
  };
  const growing = shown.filter(mayGrow);
  const names = growing.filter(({ path, values }) => references.isId(path, values));
  return {
    collections: [...new Set(isItems ? [name] : collections)].slice(0, 20),
    hasCollection: isItems || results.some((result) => hasList(result)),
    shownIn: textsOf(shown),
    listShownIn: textsOf(inLists),
    itemPaths: (isItems ? shown : []).map(({ path }) => path),
    textPaths: growing.filter((field) => !names.includes(field)).map(({ path }) => path),
    namePaths: names.map(({ path }) => path),
    shownValues: Object.fromEntries(
      growing.map(({ path, hits }) => [path, hits.slice(0, MAX.shownAPath).map(({ value }) => value)]),
    ),
    ...talliesOf(results, rests),
    shape: [...samples.keys()].filter((path) => path.split(".").length <= 3).slice(0, 60),
  };
}

/** For markup and for binary formats, whose texts still stand in them as they are. */
export function studyText(text: string, screen: ScreenIndex): AnswerFacts {
  const runs = withoutMarkup(text.slice(0, 300_000)).split(/[\p{Cc}\uFFFD"]+|^\s*(?:[-+]|\d+\.)\s/mu);
  const values = runs.map((run) => run.trim()).filter((run) => run.length >= 4);
  const shownIn = [...new Set(values.slice(0, MAX.values).flatMap((value) => screen.find(value)))].slice(0, MAX.shown);
  const lists = { collections: [], hasCollection: false, listShownIn: [], itemPaths: [], sizes: [] };
  return {
    ...lists,
    shownIn,
    textPaths: [],
    namePaths: [],
    shownValues: {},
    shape: [],
    figures: [],
    isAggregate: false,
  };
}
