// Pure: groups what is wrong by its cause, so that one bug in twelve cells is one entry wherever it is shown.
import { groupBy } from "../../shared/group-by.js";
import { cellName } from "../cell-id.js";
import { causeCommand } from "../commands.js";
import { cellsOf, type FinishedScan, type Records } from "../records.js";
import type { Cause, ElementOrigin } from "../schema.js";
import { GRAVITIES, gravest, type Gravity } from "../gravity.js";
import { knownFindings, pairFindings } from "../known/match.js";
import { idOf, withoutNumbers } from "./identity.js";
import { findPlainTwins, modesAlone } from "./modes.js";
import { columnOf, joinRoots, type Sighting } from "./roots.js";
import { bugsOf, titleOf, type Bug, type Symptom } from "./symptoms.js";
import { findVariants } from "./variants.js";

const MAX_SYMPTOMS = 6;
const LEVELS = ["fail", "warn", "note"] as const;

/** A cause, with what it was made from. */
export interface FoundCause {
  cause: Cause;
  /** The first is the one that its crop shows. */
  sightings: [Sighting, ...Sighting[]];
}

/** The plain cells decide, since a mode may hide a defect from a check and not from an assertion. */
function cellsKey(sightings: Sighting[]): string {
  const cells = sightings.map(({ record }) => record.execution);
  const plain = cells.filter(({ mode }) => !mode);
  return [...new Set((plain.length > 0 ? plain : cells).map(cellName))].toSorted().join();
}

/** An assertion that fails in exactly the cells of one finding is that finding's symptom. */
function joinAssertions(groups: Sighting[][]): Sighting[][] {
  const isAssertion = ([first]: Sighting[]): boolean => first?.bug[0].label === "ASSERTION_FAILED";
  const findings = groupBy(
    groups.filter(([first]) => first?.bug[0].finding),
    cellsKey,
  );
  const joined = new Set<Sighting[]>();
  const alike = groupBy(groups.filter(isAssertion), ([first]) => withoutNumbers(first?.bug[0].message ?? ""));
  for (const parts of [...groups.filter(isAssertion).map((group) => [group]), ...alike.values()]) {
    const [finding, another] = findings.get(cellsKey(parts.flat())) ?? [];
    if (!finding || another || parts.some((part) => joined.has(part))) continue;
    const byCell = new Map(finding.map(({ record, bug }) => [record, bug]));
    for (const sighting of parts.flat())
      if (byCell.has(sighting.record)) byCell.get(sighting.record)?.push(...sighting.bug);
      else finding.push(sighting);
    for (const part of parts) joined.add(part);
  }
  return groups.filter((group) => !joined.has(group));
}

/** Prefers the root symptom's origin. Looking up a source can time out, so other cells fill the gaps. */
function originOf(roots: Symptom[], others: Symptom[]): ElementOrigin {
  const origins = roots.map(({ finding, change, source }): ElementOrigin => finding ?? change ?? { source });
  const source = origins.find((origin) => origin.source)?.source;
  const rule = [...origins, ...others.map(({ finding }) => finding)].find((origin) => origin?.rule)?.rule;
  const { selector, clues } = origins[0] ?? {};
  return {
    ...(selector && { selector }),
    ...(source && { source }),
    ...(rule && { rule }),
    ...(clues && !source?.line && { clues }),
  };
}

/** An assertion that was not there when its finding was accepted makes it new again. */
function isKnown({ record, bug, isKnown: isRootKnown }: Sighting, { known = {} }: Records): boolean {
  const failures = bug.filter(({ finding }) => !finding);
  if (!isRootKnown || failures.length === 0) return isRootKnown;
  const accepted = pairFindings(record, known).flatMap(({ key = "" }) => known[key]?.assertions?.split(" ") ?? []);
  return failures.every(({ id }) => accepted.includes(id) || record.traits.otherSide?.shared.includes(id));
}

function noteOnColumn(sightings: Sighting[]): Cause["symptoms"] {
  const column = sightings.map(columnOf).find(Boolean);
  return column ? [{ label: "note", message: `The column ${column.selector} is left only ${column.width} px.` }] : [];
}

function toCause(sightings: FoundCause["sightings"], records: Records, id: string): Cause {
  const [{ record, bug }] = sightings;
  const [{ message, excerpt, change }] = bug;
  const all = sightings.flatMap((sighting) => sighting.bug);
  const level = LEVELS.find((each) => all.some((symptom) => symptom.level === each)) ?? "note";
  const firstsBy = (list: Symptom[], keyOf: (symptom: Symptom) => string): Symptom[] =>
    Array.from(groupBy(list, keyOf).values()).flatMap((same) => same.slice(0, 1));
  const symptoms = firstsBy(
    firstsBy(all, (symptom) => symptom.id),
    (symptom) => symptom.label + symptom.message,
  );
  const notes = noteOnColumn(sightings);
  const own = sightings.filter((each) => each.bug[0].id === bug[0].id);
  const routes = [...new Set(sightings.map((each) => each.record.execution.routeId))];
  const { steps = [], scenarioSource, storyFile } = record.execution;
  return {
    id,
    level,
    ...(level !== "note" && {
      status: sightings.every((each) => isKnown(each, records)) ? "known" : "new",
    }),
    title: titleOf(message),
    symptoms: [...symptoms.slice(0, MAX_SYMPTOMS - notes.length), ...notes].map(({ label, message: text }) => ({
      label,
      message: text,
    })),
    cells: [...new Set(sightings.map((each) => cellName(each.record.execution)))],
    ...(routes.length > 1 && { routes }),
    ...(level === "warn" && gravityOf(sightings) === "slight" && { folded: true }),
    cropPath: record.execution.screenshotPath,
    ...originOf(
      own.map((each) => each.bug[0]),
      own.flatMap((each) => each.bug),
    ),
    ...(change?.before !== undefined && { before: change.before }),
    ...(change?.after !== undefined && { after: change.after }),
    ...(excerpt && { excerpt }),
    mocks: record.traits.mocks ?? [],
    steps,
    ...(scenarioSource && { scenarioSource }),
    ...(storyFile && { storyFile }),
    rerun: causeCommand(records, id),
  };
}

function gravityOf(sightings: Sighting[]): Gravity {
  return gravest(sightings.flatMap(({ bug }) => bug.map(({ gravity }) => gravity)));
}

function rankOf({ level, status, cells }: Cause, sightings: Sighting[]): number[] {
  return [
    Number(level === "note"),
    Number(status === "known"),
    LEVELS.indexOf(level),
    GRAVITIES.indexOf(gravityOf(sightings)),
    -cells.length,
  ];
}

/** The cell to show is a plain one if any has it, and of those the one in which a person loses the most. */
function gravestFirst(sightings: Sighting[]): FoundCause["sightings"] {
  const placeOf = ({ record, bug: [root] }: Sighting): number =>
    GRAVITIES.indexOf(root.gravity) + (record.execution.mode ? GRAVITIES.length : 0);
  return sightings.toSorted((a, b) => placeOf(a) - placeOf(b)) as FoundCause["sightings"];
}

/** Worst first, and the new before the known. */
export function findCauses(scan: FinishedScan): FoundCause[] {
  const sightings = cellsOf(scan).flatMap((record) => {
    const known = knownFindings(record, scan.records.known);
    const isKnownBug = ([{ finding }]: Bug): boolean => finding !== undefined && known.has(finding);
    return bugsOf(record, known).map((bug) => ({ record, bug, isKnown: isKnownBug(bug) }));
  });
  // Where a known bug has grown or spread, that part is a cause of its own.
  const knownIds = new Set(sightings.flatMap((sighting) => (sighting.isKnown ? sighting.bug[0].id : [])));
  const scanned = new Set(scan.report.executions.map(cellName));
  const variants = findVariants(sightings);
  const twins = findPlainTwins(sightings);
  const idFor = (given: Sighting): string => {
    const sighting = twins.get(given) ?? given;
    const { id } = sighting.bug[0];
    return variants.get(sighting) ?? (!sighting.isKnown && knownIds.has(id) ? idOf(`${id} new`) : id);
  };
  return joinRoots(joinAssertions([...groupBy(sightings, idFor).values()]))
    .map((groups) => {
      const found = gravestFirst(groups.flat());
      const onlyIn = modesAlone(found, scanned);
      const cause = { ...toCause(found, scan.records, idFor(found[0])), ...(onlyIn && { onlyIn }) };
      return { cause, sightings: found, rank: rankOf(cause, found) };
    })
    .toSorted((a, b) => a.rank.map((value, index) => value - (b.rank[index] ?? 0)).find(Boolean) ?? 0);
}

/** A cause that storing a picture would settle, with the index of its change in that cell, or -1 for all of it. */
export interface PictureCause {
  id: string;
  index: number;
}

/** By cell name. */
export function causesOfPictures(found: FoundCause[]): Map<string, PictureCause[]> {
  const all = found.flatMap(({ cause: { id }, sightings }) =>
    sightings.flatMap(({ record: { execution }, bug }) =>
      bug
        .filter(({ label }) => label === "VISUAL_CHANGE" || label === "NOT_COMPARED")
        .map(({ change }) => ({
          id,
          cell: cellName(execution),
          index: (change && execution.visual?.changes?.indexOf(change)) ?? -1,
        })),
    ),
  );
  return groupBy(all, ({ cell }) => cell);
}
