// Pure: what of the last scan an approval takes, and what it has to leave.
import { isDeepStrictEqual } from "node:util";
import { checkOf } from "../../workers/checks/registry.js";
import { canApprove, isApprovable, isNewPicture, NEW_PICTURES } from "../report/approval.js";
import { causesOfPictures, findCauses, type FoundCause, type PictureCause } from "../report/causes/causes.js";
import { lostCause } from "../report/causes/lost.js";
import { cellName, PLAIN_MODE } from "../report/cell-id.js";
import { allowsCell, assertKnownIds, chooseCauses, type ScanFilters } from "../report/filters.js";
import { acceptFindings } from "../report/known/accept.js";
import { causeIdOf, withRenamedRoutes, type Known } from "../report/known/entries.js";
import { findFixed } from "../report/known/fixed.js";
import { asConfigured, withKnownAsWarnings } from "../report/known/gate.js";
import type { CellRecord, StoredScan } from "../report/records.js";
import type { Cause, Execution, Finding, Report } from "../report/schema.js";
import { StatecraftError } from "../shared/errors.js";

export interface Wishes {
  filters: ScanFilters;
  causes: string[];
  onlyFindings: boolean;
  prune: boolean;
}

export interface ChosenPicture {
  record: CellRecord;
  /** The indexes of the changes to accept, if it has others too. */
  changes?: number[];
  /** The ids of those others. */
  others: string[];
}

export interface Choice {
  pictures: ChosenPicture[];
  /** Failed in a way that no approval mends. */
  skipped: Execution[];
  /** A single file has left their pictures out. */
  absent: Execution[];
  prune: boolean;
  accepted: Cause[];
  /** The known findings afterwards, if they differ. */
  known: Known | undefined;
  fixed: NonNullable<Report["fixed"]>;
}

function chooseCells({ cells, report: { executions } }: StoredScan, filters: ScanFilters): CellRecord[] {
  assertKnownIds(filters, {
    routes: executions.map((cell) => cell.routeId),
    states: executions.map((cell) => cell.stateId),
    viewports: executions.map((cell) => cell.viewportId),
    themes: executions.map((cell) => cell.theme),
    modes: executions.map((cell) => cell.mode ?? PLAIN_MODE),
  });
  const chosen = cells.filter(({ execution }) => allowsCell(filters, execution));
  if (chosen.length > 0) return chosen;
  throw new StatecraftError(
    "NO_CELLS",
    "The last scan has no cell that matches the filters.",
    "Scan those cells first.",
  );
}

function choosePicture(
  record: CellRecord,
  all: PictureCause[],
  causes: string[],
  { records }: StoredScan,
): ChosenPicture | undefined {
  if (causes.length === 0) return records.against && all.length === 0 ? undefined : { record, others: [] };
  if (causes.includes(NEW_PICTURES) && isNewPicture(record, records)) return { record, others: [] };
  const changes = all.filter(({ id }) => causes.includes(id)).map(({ index }) => index);
  const others = all.filter(({ id }) => !causes.includes(id)).map(({ id }) => id);
  return changes.length === 0 ? undefined : { record, others, ...(others.length > 0 && { changes }) };
}

/** Each finding of these causes, with the ids of the assertions that fail because of it. */
function findingsOf(causes: FoundCause[]): Map<Finding | undefined, string[]> {
  const bugs = causes.flatMap(({ sightings }) => sightings.map(({ bug }) => bug));
  return new Map(
    bugs.flatMap((bug) =>
      bug.map(
        ({ finding }, index) =>
          [finding, index > 0 ? [] : bug.flatMap((each) => (each.finding ? [] : each.id))] as const,
      ),
    ),
  );
}

function isAcceptable({ cause, sightings: [{ bug }] }: FoundCause): boolean {
  return cause.status === "new" && bug[0].finding !== undefined && !checkOf(bug[0].label)?.isOfVisualChange;
}

export function choose(
  stored: StoredScan,
  before: Known | undefined,
  { filters, causes, onlyFindings, prune }: Wishes,
): Choice {
  const known = withRenamedRoutes(before ?? {}, stored.records.renamed);
  const scan = { ...stored, records: { ...stored.records, known } };
  const all = findCauses(scan);
  const isByCause = causes.length > 0;
  const lost = lostCause(scan.records).filter(({ id }) => causes.includes(id));
  const named = causes.filter((id) => id !== NEW_PICTURES && id !== lost[0]?.id);
  const wanted = isByCause ? chooseCauses(all, named) : all;
  const asked = isByCause ? [...lost, ...wanted.map(({ cause }) => cause)] : [];
  const refused = asked.find((cause) => !canApprove(cause, scan.records));
  if (prune && scan.records.against) {
    const message = `The scan took its baselines from ${scan.records.against} , so it says nothing of the stored ones.`;
    throw new StatecraftError("USAGE", message, "Scan without --against, and then prune.");
  }
  if (refused) {
    const message = `The cause ${refused.id} is ${refused.symptoms[0]?.label}, and only findings and visual changes can be approved.`;
    throw new StatecraftError("USAGE", message, `Fix it, and then run: ${refused.rerun}`);
  }
  const cells = chooseCells(scan, filters);
  const names = new Set(cells.map(({ execution }) => cellName(execution)));
  const accepted = wanted.filter((found) => isAcceptable(found) && found.cause.cells.some((name) => names.has(name)));
  const findings = findingsOf(accepted);
  const next = acceptFindings(scan, { cells, accepts: ({ finding }) => findings.get(finding), isThorough: !isByCause });
  const dropped = new Set(Object.keys(known).flatMap((key) => (key in next ? [] : causeIdOf(key))));
  const choice: Choice = {
    pictures: [],
    skipped: [],
    absent: [],
    prune: prune || lost.length > 0,
    accepted: accepted.map(({ cause }) => cause),
    known: isDeepStrictEqual(next, before ?? {}) ? undefined : next,
    fixed: findFixed(scan).filter(({ id }) => dropped.has(id)),
  };
  const ofPictures = causesOfPictures(all);
  for (const cell of onlyFindings ? [] : cells) {
    const chosen = choosePicture(cell, ofPictures.get(cellName(cell.execution)) ?? [], causes, scan);
    if (!chosen) continue;
    // A picture with a finding that fails is stored only once that has been accepted before, or by name.
    const execution = withKnownAsWarnings({ ...cell, execution: asConfigured(cell) }, isByCause ? next : known);
    const needed = [execution.screenshotPath, chosen.changes && execution.visual?.baselinePath];
    if (!isApprovable(execution)) choice.skipped.push(execution);
    else if (!needed.some((file) => scan.lacks?.has(file ?? ""))) choice.pictures.push(chosen);
    else if (execution.visual?.status !== "match") choice.absent.push(execution);
  }
  return choice;
}
