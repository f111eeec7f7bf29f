// Pure: what of the last scan an approval takes, and what it has to leave.
import { isDeepStrictEqual } from "node:util";
import { checkOf } from "../../workers/checks/registry.js";
import { canApprove, isApprovable } from "../report/approval.js";
import { findCauses, type FoundCause } from "../report/causes/causes.js";
import { bugsOf } from "../report/causes/symptoms.js";
import { cellName } from "../report/cell-id.js";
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
}

export interface Choice {
  pictures: CellRecord[];
  /** Failed in a way that no approval mends. */
  skipped: Execution[];
  /** Their pictures also hold changes that were not asked for, by the ids of these causes. */
  mixed: { cell: string; others: string[] }[];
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
  });
  const chosen = cells.filter(({ execution }) => allowsCell(filters, execution));
  if (chosen.length > 0) return chosen;
  throw new StatecraftError(
    "NO_CELLS",
    "The last scan has no cell that matches the filters.",
    "Scan those cells first.",
  );
}

function changesIn(record: CellRecord): string[] {
  return bugsOf(record).flatMap((bug) => (bug.some(({ label }) => label === "VISUAL_CHANGE") ? bug[0].id : []));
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
  { filters, causes, onlyFindings }: Wishes,
): Choice {
  const known = withRenamedRoutes(before ?? {}, stored.records.renamed);
  const scan = { ...stored, records: { ...stored.records, known } };
  const all = findCauses(scan);
  const isByCause = causes.length > 0;
  const wanted = isByCause ? chooseCauses(all, causes) : all;
  const refused = isByCause ? wanted.find((found) => !canApprove(found.cause, scan.records))?.cause : undefined;
  if (scan.records.against && (isByCause ? refused?.symptoms[0]?.label === "VISUAL_CHANGE" : !onlyFindings)) {
    const message = `The last scan took its baselines from ${scan.records.against} , so it has no picture to approve.`;
    throw new StatecraftError(
      "USAGE",
      message,
      "Deploy the change there. `statecraft approve --findings` accepts findings.",
    );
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
    mixed: [],
    accepted: accepted.map(({ cause }) => cause),
    known: isDeepStrictEqual(next, before ?? {}) ? undefined : next,
    fixed: findFixed(scan).filter(({ id }) => dropped.has(id)),
  };
  // A picture with a finding that fails is stored only once that has been accepted.
  const chosen = cells.map(({ traits, ...record }) => ({
    traits,
    execution: withKnownAsWarnings({ traits, execution: asConfigured({ ...record, traits }) }, known),
  }));
  for (const record of onlyFindings ? [] : chosen) {
    const changes = isByCause ? changesIn(record) : [];
    const others = changes.filter((id) => !causes.includes(id));
    if (isByCause && others.length === changes.length) continue;
    if (!isApprovable(record.execution)) choice.skipped.push(record.execution);
    else if (others.length > 0) choice.mixed.push({ cell: cellName(record.execution), others });
    else choice.pictures.push(record);
  }
  return choice;
}
