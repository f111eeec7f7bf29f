// Pure: what one call's answer holds, and what of that is on the screen.
import type { ProbedCall } from "../../src/protocol/probe.js";
import { isRecord } from "../../src/shared/is-record.js";
import { emptied } from "../mocks/changes/empty.js";
import { editLeaves } from "../mocks/changes/leaves.js";
import { proseAmong } from "../mocks/changes/lengthen.js";
import { withoutMarkup, type ScreenIndex } from "./shown.js";

const MAX = { paths: 600, valuesAPath: 100, values: 4000, shown: 300, depth: 6 };

export type AnswerFacts = Pick<
  ProbedCall,
  "collections" | "hasCollection" | "shownIn" | "listShownIn" | "itemPaths" | "textPaths" | "shape"
>;

function samplesOf(results: unknown[]): Map<string, string[]> {
  const samples = new Map<string, Set<string>>();
  let count = 0;
  for (const result of results) {
    editLeaves(result, (leaf, { path }) => {
      const values = samples.get(path) ?? new Set();
      const hasRoom =
        count < MAX.values && values.size < MAX.valuesAPath && (values.size > 0 || samples.size < MAX.paths);
      if (leaf === "" || !hasRoom) return leaf;
      count += Number(!values.has(String(leaf)));
      samples.set(path, values.add(String(leaf).slice(0, 500)));
      return leaf;
    });
  }
  return new Map([...samples].map(([path, values]) => [path, [...values]]));
}

/** The keys under which `after` has lost what `before` had. */
function emptiedKeys(before: unknown, after: unknown, key: string): string[] {
  if (before === after || typeof before !== "object" || !before || !after) return [];
  if (Object.keys(after).length === 0) return [key];
  return Object.entries(before).flatMap(([name, child]) =>
    emptiedKeys(child, Reflect.get(after as object, name), name),
  );
}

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
  /** A value by which the page asks for something else, or files something, is an id, whatever it looks like. */
  isAskedFor: (value: string) => boolean;
}

export function studyJson(
  results: unknown[],
  { screen, name, isStream, isLookup, pageNames, isAskedFor }: Surroundings,
): AnswerFacts {
  const rests = results.map((result) => (isLookup ? result : emptied(result, name, pageNames)));
  const samples = samplesOf(results);
  const outsideLists = samplesOf(rests);
  const shown = [...samples].flatMap(([path, values]) => {
    const hits = values.map((value) => ({ value, texts: screen.find(value) })).filter(({ texts }) => texts.length > 0);
    return hits.length > 0 ? { path, values, hits, texts: hits.flatMap(({ texts }) => texts) } : [];
  });
  const collections = results.flatMap((result, index) => emptiedKeys(result, rests[index], name));
  // Where messages hold no list, they are the items. One that only repeats itself is a status.
  const isItems =
    isStream && collections.length === 0 && shown.some(({ hits }) => hits.some(({ value }) => /\p{L}/u.test(value)));
  const inLists = shown.filter(({ path }) => isItems || !outsideLists.has(path));
  const textsOf = (entries: typeof shown): string[] =>
    [...new Set(entries.flatMap(({ texts }) => texts))].slice(0, MAX.shown);
  const mayGrow = ({ path, values, hits }: (typeof shown)[number]): boolean => {
    const prose = proseAmong(path, values);
    return hits.some(({ value }) => prose.includes(value)) && !values.some(isAskedFor);
  };
  return {
    collections: [...new Set(isItems ? [name] : collections)].slice(0, 20),
    hasCollection: isItems || results.some((result) => hasList(result)),
    shownIn: textsOf(shown),
    listShownIn: textsOf(inLists),
    itemPaths: (isItems ? shown : []).map(({ path }) => path),
    textPaths: shown.filter(mayGrow).map(({ path }) => path),
    shape: [...samples.keys()].filter((path) => path.split(".").length <= 3).slice(0, 60),
  };
}

/** For markup and for binary formats, whose texts still stand in them as they are. */
export function studyText(text: string, screen: ScreenIndex): AnswerFacts {
  const runs = withoutMarkup(text.slice(0, 300_000)).split(/[\p{Cc}\uFFFD"]+|^\s*(?:[-+]|\d+\.)\s/mu);
  const values = runs.map((run) => run.trim()).filter((run) => run.length >= 4);
  const shownIn = [...new Set(values.slice(0, MAX.values).flatMap((value) => screen.find(value)))].slice(0, MAX.shown);
  return { collections: [], hasCollection: false, shownIn, listShownIn: [], itemPaths: [], textPaths: [], shape: [] };
}

export function keysIn(value: unknown, found = new Set<string>(), depth = 0): Set<string> {
  if (typeof value !== "object" || !value || depth > MAX.depth || found.size > MAX.values) return found;
  for (const [key, child] of Object.entries(value).slice(0, MAX.valuesAPath)) keysIn(child, found.add(key), depth + 1);
  return found;
}
