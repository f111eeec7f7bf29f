// Pure: pairs a cell's findings with the known ones. An entry excuses one mark, where it was and at about its size.
import { groupBy } from "../../shared/group-by.js";
import { withoutMeasures, withoutNumbers } from "../causes/identity.js";
import { bugsOf, findingIdAt, titleOf } from "../causes/symptoms.js";
import type { CellId } from "../cell-id.js";
import { unpackTexts } from "../picture-texts.js";
import type { CellRecord, Traits } from "../records.js";
import type { Finding } from "../schema.js";
import { ANY_ROUTE, causeIdOf, readMeasures, type Entry, type Known } from "./entries.js";
import { frameKeyOf, hasGrown, hasLeftItsPlace, likeness } from "./likeness.js";
import type { Mark } from "./marks.js";

/** Most of the clues have to agree. */
const LEAST_LIKENESS = 0.5;

export interface Pairing {
  finding: Finding;
  /** The id of the finding's cause. */
  id: string;
  mark: Mark;
  /** Of the entry for the same defect, also if that has grown or has spread to this cell. */
  key?: string | undefined;
  likeness: number;
  isExcused: boolean;
}

/** A cell's name within its route. */
export function placeName({ stateId, viewportId, theme, mode }: CellId): string {
  return [stateId, viewportId, theme, mode ?? []].flat().join(" ");
}

/** A finding across cells has no marks of its own, and nor has one that an earlier release stored. */
export function marksAt({ execution, traits }: CellRecord, index: number): Mark[] {
  const { message = "", selector, clues, box } = execution.findings[index] ?? {};
  const plain = selector
    ? { text: clues?.text, classes: clues?.classes?.join(" ") }
    : { subject: withoutMeasures(message) };
  return traits.findings?.[index]?.marks ?? [{ clues: plain, measures: { ...box } }];
}

export function wasScanned({ scanned }: Entry, cell: CellId): boolean {
  const axes = scanned?.split(" / ") ?? [];
  return placeName(cell)
    .split(" ")
    .every((id, axis) => axes[axis]?.split(" ").includes(id));
}

const byRoute = new WeakMap<Known, Map<string, [string, Entry][]>>();

function entriesFor(known: Known, routeId: string): [string, Entry][] {
  const index = byRoute.get(known) ?? groupBy(Object.entries(known), ([, { route }]) => route);
  byRoute.set(known, index);
  return [routeId, ANY_ROUTE].flatMap((route) => index.get(route) ?? []);
}

const byCell = new WeakMap<Traits, Set<string>>();

function wordingsOf(traits: Traits): Set<string> {
  const wordings = byCell.get(traits) ?? new Set((traits.texts ? unpackTexts(traits.texts) : []).map(([text]) => text));
  byCell.set(traits, wordings);
  return wordings;
}

interface Candidate extends Pick<Pairing, "likeness" | "isExcused"> {
  key: string;
  pairing: Pairing;
  isListed: boolean;
}

function compare(pairing: Pairing, [key, entry]: [string, Entry], { execution, traits }: CellRecord): Candidate {
  const { finding, id, mark } = pairing;
  const listed = entry.cells[placeName(execution)];
  // In a state or a theme that was added since, it may be as large as anywhere else at this viewport.
  const others = Object.entries(entry.cells).filter(([name]) => name.split(" ")[1] === execution.viewportId);
  const sightings = (listed === undefined ? others.map(([, text]) => text) : [listed]).map(readMeasures);
  const [was = {}] = sightings;
  const candidate = { key, pairing, isListed: listed !== undefined };
  if (!entry.clues) {
    const isSame = causeIdOf(key) === id || withoutNumbers(entry.title) === withoutNumbers(titleOf(finding.message));
    const isGrown = listed !== undefined && hasGrown({ clues: {}, measures: { ...was, spoils: 1 } }, mark);
    return { ...candidate, likeness: isSame ? LEAST_LIKENESS : 0, isExcused: !isGrown };
  }
  const { clues, platform } = entry;
  const isOtherPlatform = platform !== undefined && platform !== traits.environment?.platform;
  const limits =
    sightings.length > 0 ? sightings : [{ spoils: readMeasures(Object.values(entry.cells).join(" ")).spoils }];
  const isInPicture = (text: string): boolean => wordingsOf(traits).has(text);
  const isElsewhere = listed !== undefined && hasLeftItsPlace({ clues, measures: was }, mark, isInPicture);
  return {
    ...candidate,
    likeness: isElsewhere ? 0 : likeness(clues, mark.clues, listed === undefined ? undefined : [was, mark.measures]),
    isExcused:
      (listed !== undefined || !wasScanned(entry, execution)) &&
      limits.some((measures) => !hasGrown({ clues, measures }, mark, isOtherPlatform)),
  };
}

const byFrame = new WeakMap<Known, Map<string | undefined, [string, Entry][]>>();

/** A defect that the app's frame has on several routes is no new one on a further route. */
function excuseFrame(pairings: Pairing[], record: CellRecord, known: Known): void {
  const index = byFrame.get(known) ?? groupBy(Object.entries(known), ([, { clues }]) => clues && frameKeyOf(clues));
  byFrame.set(known, index);
  const used = new Set(pairings.flatMap(({ key, mark }) => (key === undefined ? [] : frameKeyOf(mark.clues))));
  for (const pairing of pairings) {
    const key = frameKeyOf(pairing.mark.clues);
    const others = key === undefined || used.has(key) ? [] : (index.get(key) ?? []);
    const same = others.filter(([, { check }]) => check === pairing.finding.check);
    if (new Set(same.map(([, { route }]) => route)).size < 2) continue;
    pairing.isExcused = same.some((entry) => compare(pairing, entry, record).isExcused);
    used.add(key);
  }
}

/** Version 1 stored only the finding that led a cause, and nothing of the other elements that had it. */
function widenVersion1(pairings: Pairing[], record: CellRecord, known: Known): void {
  const leaders = pairings.filter(({ key, isExcused }) => isExcused && key !== undefined && !known[key]?.clues);
  for (const { finding, id } of leaders) {
    const led = bugsOf(record).flatMap((bug) => (bug[0].id === id ? bug.map((symptom) => symptom.finding) : []));
    for (const other of pairings)
      other.isExcused ||= other.finding === finding || (led.includes(other.finding) && !other.mark.measures.spoils);
  }
}

/** Gives one pairing for each mark of each finding. */
export function pairFindings(record: CellRecord, known: Known = {}): Pairing[] {
  const { findings, routeId } = record.execution;
  const pairings = findings.flatMap((finding, index) =>
    marksAt(record, index).map((mark): Pairing => ({
      finding,
      id: findingIdAt(record, index),
      mark,
      likeness: 0,
      isExcused: false,
    })),
  );
  const entries = pairings.length > 0 ? entriesFor(known, routeId) : [];
  const candidates = pairings
    .flatMap((pairing) =>
      entries.flatMap((entry) => (entry[1].check === pairing.finding.check ? compare(pairing, entry, record) : [])),
    )
    .filter((candidate) => candidate.likeness >= LEAST_LIKENESS)
    .toSorted((a, b) => +b.isListed - +a.isListed || b.likeness - a.likeness || +b.isExcused - +a.isExcused);
  const taken = new Set<string>();
  for (const { pairing, isListed, ...found } of candidates) {
    // An entry for any route only stands in for those that version 1 did not list.
    const isSpare =
      known[found.key]?.route === ANY_ROUTE &&
      entries.some(([key]) => taken.has(key) && causeIdOf(key) === causeIdOf(found.key));
    if (pairing.key !== undefined || taken.has(found.key) || (isSpare && !isListed)) continue;
    taken.add(found.key);
    Object.assign(pairing, found);
  }
  if (pairings.length > 0) excuseFrame(pairings, record, known);
  widenVersion1(pairings, record, known);
  return pairings;
}

/** What the other deployment has in the same cell counts too. */
export function knownFindings(record: CellRecord, known: Known | undefined): Set<Finding> {
  const { shared = [], acrossCells = [] } = record.traits.otherSide ?? {};
  const fresh = pairFindings(record, known).filter(
    ({ id, isExcused }) => !isExcused && !shared.includes(id) && !acrossCells.includes(id),
  );
  return new Set(record.execution.findings.filter((finding) => !fresh.some((each) => each.finding === finding)));
}
