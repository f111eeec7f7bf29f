// Pure: learns from each new page whether it is another record, or another filter, of a page that is already known.
import { likenessOf, type Likeness, type Page } from "./likeness.js";
import { segmentsOf } from "./links.js";
import { PAGE_PARAMETER, type Patterns } from "./patterns.js";

const COLLECTION =
  /^(blog|news|profile|tag|user|author|article|post|product|category|item|detail|view|show|(?!settings|docs|pages|tools|reports|analytics|components|examples|forms|tables|charts)[a-z-]+[^s]s)$/;
const SECTIONS = /^(settings|account|admin|preferences|config|legal|auth)$/;

export interface Surroundings {
  patterns: Patterns;
  found: Page[];
  isInMenu(url: string): boolean;
  /** How many links lead to children of this pattern. */
  countChildren(parent: string[]): number;
}

/** Where pages are built alike and ask for no record, their links and names break the tie. */
function areRecords(
  { structure, labels, requests, asksByName }: Likeness,
  parent: string[],
  urls: string[],
  around: Surroundings,
): boolean {
  if (asksByName && labels >= 0.4) return structure >= 0.3;
  if (requests === "different") return false;
  const name = parent.at(-1) ?? "";
  if (parent.length === 0 || SECTIONS.test(name)) return false;
  const isSlugs = urls.some((url) => /[-_@%\d]/.test(segmentsOf(url)[parent.length] ?? ""));
  if (COLLECTION.test(name)) return structure >= 0.3 && labels >= 0.5 && (isSlugs || around.countChildren(parent) >= 3);
  if (requests) return structure >= 0.6 && labels >= 0.9;
  const isListed = !urls.some((url) => around.isInMenu(url)) && around.countChildren(parent) >= 3;
  return isListed && isSlugs && structure >= 0.8 && labels >= 0.8;
}

function learnFromPath(page: Page, known: Page, around: Surroundings): void {
  const { patterns, found } = around;
  const parent = patterns.sharedParent(page.url, known.url);
  if (!parent) return;
  const prefix = `/${parent.join("/")}/`;
  const rest = found.find(
    (other) => other !== known && (parent.length === 0 || !patterns.placeOf(other.url).startsWith(prefix)),
  );
  const urls = [page.url, known.url];
  // Right below the start page and in menus are the app's sections, unless each asks for a record by its name.
  const isBesideStart = parent.length === 0 || prefix === `${patterns.placeOf(found[0]?.url ?? page.url)}/`;
  const likeness = likenessOf(page, known, rest?.probe);
  const areSections =
    (isBesideStart && !COLLECTION.test(parent.at(-1) ?? "")) || urls.every((url) => around.isInMenu(url));
  if (areSections && !(likeness.asksByName && likeness.headings !== "different" && likeness.labels >= 0.8)) return;
  if (areRecords(likeness, parent, urls, around)) patterns.learnCollection(parent, urls);
}

function learnFromQuery(page: Page, known: Page, { patterns, found }: Surroundings): void {
  if (patterns.placeOf(page.url) !== patterns.placeOf(known.url)) return;
  const [own, theirs] = [page, known].map(({ url }) => new Map(patterns.switchesOf(url))) as [
    Map<string, string>,
    Map<string, string>,
  ];
  const names = [...new Set([...own.keys(), ...theirs.keys()])].filter((name) => own.get(name) !== theirs.get(name));
  const rest = found.find((other) => patterns.placeOf(other.url) !== patterns.placeOf(page.url));
  const { structure, labels, requests, headings } = likenessOf(page, known, rest?.probe);
  const picksPage = names.some(
    (name) => PAGE_PARAMETER.test(name) && [own, theirs].every((query) => query.get(name) !== "*"),
  );
  const isAlike = requests === "same" ? structure >= 0.3 : !requests && structure >= 0.6 && labels >= 0.6;
  const isTold =
    picksPage &&
    (headings === "different" || (!requests && page.probe.heading !== known.probe.heading) || labels < 0.6);
  if (!isAlike || isTold) return;
  for (const name of names) {
    const isRecord =
      own.has(name) &&
      theirs.has(name) &&
      found.some((other) => other !== known && patterns.placeOf(other.url) === patterns.placeOf(page.url));
    // One value may be the default, while the others are pages of their own.
    if (picksPage && !(own.has(name) && theirs.has(name)))
      patterns.learnDefault(own.has(name) ? page.url : known.url, name);
    else patterns.learnParameter(page.url, name, isRecord ? "record" : "filter");
  }
}

export function learnKinds(page: Page, around: Surroundings): void {
  const { patterns, found } = around;
  for (const known of found) {
    if (found.some(({ url }) => patterns.of(url) === patterns.of(page.url))) return;
    learnFromPath(page, known, around);
    learnFromQuery(page, known, around);
  }
}
