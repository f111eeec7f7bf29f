// Pure: the known findings after an approval. An entry that still fits stays as it is, so that branches merge.
import { groupBy } from "../../shared/group-by.js";
import { titleOf } from "../causes/symptoms.js";
import { cellName } from "../cell-id.js";
import { cellsOf, type CellRecord, type FinishedScan } from "../records.js";
import { ANY_ROUTE, readMeasures, writeMeasures, type Entry, type Known } from "./entries.js";
import { couldShow, isWhole, wasLookedFor } from "./fixed.js";
import { hasGrown, likeness } from "./likeness.js";
import { pairFindings, placeName, type Pairing } from "./match.js";

/** Below this an entry is written anew, so that small edits cannot add up until it is lost. */
const FRESH_LIKENESS = 0.9;

export interface Acceptance {
  /** The cells that the approval is for. */
  cells: CellRecord[];
  /** Gives nothing for a new finding that is not accepted. Otherwise the ids of the assertions that fail with it. */
  accepts(this: void, pairing: Pairing): string[] | undefined;
  /** Also drop what is fixed, and renew what has changed. */
  isThorough: boolean;
}

/** A state that showed something else was not checked. */
function scannedIn(route: CellRecord[], check: string, before = ""): string {
  const hidden = new Set(route.flatMap((record) => (couldShow(record, check, false) ? [] : record.execution.stateId)));
  const names = route.flatMap(({ execution }) =>
    hidden.has(execution.stateId) ? [] : [placeName(execution).split(" ")],
  );
  const earlier = before.split(" / ");
  return [0, 1, 2, 3]
    .map((axis) =>
      [...new Set([...(earlier[axis]?.split(" ") ?? []), ...names.map((name) => name[axis])])]
        .filter(Boolean)
        .join(" "),
    )
    .join(" / ")
    .replace(/ \/ $/, "");
}

function stillFits({ mark, likeness, isExcused }: Pairing, entry: Entry | undefined, place: string): boolean {
  const listed = entry?.clues && entry.cells[place];
  if (listed === undefined || !isExcused || likeness < FRESH_LIKENESS) return false;
  // What has shrunk must not grow back unseen.
  return !hasGrown(mark, { clues: mark.clues, measures: readMeasures(listed) });
}

/** The entries of one route, while they are being changed. */
class RouteEntries {
  readonly entries: Map<string, Entry>;
  readonly #cells: CellRecord[];
  readonly #takenKeys: Set<string>;

  constructor(entries: [string, Entry][], cells: CellRecord[], takenKeys: Set<string>) {
    [this.entries, this.#cells, this.#takenKeys] = [new Map(structuredClone(entries)), cells, takenKeys];
  }

  forget(key: string | undefined, place: string): void {
    delete this.entries.get(key ?? "")?.cells[place];
  }

  /** In the entry of the same defect in another cell, or else in a new one. */
  file({ execution, traits }: CellRecord, { finding, id, mark, key: paired }: Pairing, assertions: string[]): void {
    const place = placeName(execution);
    const fits = ({ check, clues, cells }: Entry): boolean =>
      check === finding.check && !(place in cells) && clues !== undefined && likeness(clues, mark.clues) === 1;
    const [key = this.#newKey(`${id}-${execution.routeId}`), before] =
      [...this.entries].find(([, each]) => fits(each)) ?? [];
    const inherited = [before, this.entries.get(paired ?? "")].flatMap((each) => each?.assertions?.split(" ") ?? []);
    const isFirst = Object.keys(before?.cells ?? {}).length === 0;
    this.entries.set(key, {
      check: finding.check,
      title: before && !isFirst ? before.title : titleOf(finding.message),
      route: execution.routeId,
      path: execution.routePath,
      platform: traits.environment?.platform,
      clues: before?.clues ?? mark.clues,
      cells: { ...before?.cells, [place]: writeMeasures(mark.measures) },
      scanned: scannedIn(this.#cells, finding.check, before?.scanned),
      assertions: [...new Set([...inherited, ...assertions])].join(" ") || undefined,
    });
  }

  #newKey(stem: string): string {
    let key = stem;
    for (let count = 2; this.#takenKeys.has(key); count++) key = `${stem}-${count}`;
    this.#takenKeys.add(key);
    return key;
  }
}

export function acceptFindings(scan: FinishedScan, { cells, accepts, isThorough }: Acceptance): Known {
  const { known = {} } = scan.records;
  const allCells = groupBy(cellsOf(scan), ({ execution }) => execution.routeId);
  const stored = groupBy(Object.entries(known), ([, { route }]) => route);
  const takenKeys = new Set(Object.keys(known));
  const next = { ...known };
  for (const [routeId, chosen] of groupBy(cells, ({ execution }) => execution.routeId)) {
    const route = new RouteEntries(stored.get(routeId) ?? [], allCells.get(routeId) ?? [], takenKeys);
    for (const record of chosen) {
      const place = placeName(record.execution);
      const pairings = pairFindings(record, known);
      for (const [key, entry] of isThorough ? (stored.get(routeId) ?? []) : []) {
        const isGone = !pairings.some((pairing) => pairing.key === key);
        if (isGone && wasLookedFor(scan, record, entry, entry.cells[place] ?? "")) route.forget(key, place);
      }
      const toFile = pairings.flatMap((pairing) => {
        const isStale = isThorough && pairing.isExcused && !stillFits(pairing, known[pairing.key ?? ""], place);
        const assertions = accepts(pairing);
        const isNews = assertions && (!pairing.isExcused || assertions.length > 0);
        return isNews || isStale ? { pairing, assertions: assertions ?? [] } : [];
      });
      for (const { pairing } of toFile) route.forget(pairing.key, place);
      for (const { pairing, assertions } of toFile) route.file(record, pairing, assertions);
    }
    for (const [key, entry] of route.entries)
      if (Object.keys(entry.cells).length > 0) next[key] = entry;
      else delete next[key];
  }
  const names = new Set(cells.map(({ execution }) => cellName(execution)));
  const hasSeenAll = isThorough && isWhole(scan) && names.size === scan.report.executions.length;
  for (const [key, entry] of hasSeenAll ? (stored.get(ANY_ROUTE) ?? []) : [])
    if (cells.some((record) => wasLookedFor(scan, record, entry, Object.values(entry.cells).join()))) delete next[key];
  return next;
}
