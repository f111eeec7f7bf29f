// Arranges a report the way the HTML shows it, so that the templates only loop and escape.
import { canApprove } from "../../report/approval.js";
import { findCauses } from "../../report/causes/causes.js";
import { causeFacts, countCauses, LEVEL_MARKS, statusOf, type Fact } from "../../report/causes/describe.js";
import { LOST_LABEL } from "../../report/causes/lost.js";
import { cellName, PLAIN_MODE } from "../../report/cell-id.js";
import { approveCauseCommand, commandHint, pruneCommand } from "../../report/commands.js";
import { listGaps, scopeNotes, VERDICT_MARKS, verdictOf, type Verdict } from "../../report/notes.js";
import { cellsOf, type FinishedScan } from "../../report/records.js";
import type { Cause, Execution, Report } from "../../report/schema.js";
import { nameSkipped, skippedStates, unrunCells } from "../../report/skipped.js";
import { groupBy } from "../../shared/group-by.js";
import { linkerWithout, toCellView, type CellView, type Linker } from "./cell-view.js";
import { countNewPictures, describeLeftOut, describeOtherPlaces, type Medium } from "./review-view.js";

interface CauseView extends Omit<Cause, "cells"> {
  mark: string;
  tone: "failed" | "warned" | "muted";
  labels: string[];
  crop: string | undefined;
  /** A "pair" has the baseline above the current picture. A "whole" picture stands in where there is no place. */
  cropKind: "pair" | "place" | "whole";
  /** Of a visual change: the other places, which accepting it takes too. */
  alsoCovers: { lead: string; lines: string[] } | undefined;
  /** The names that it has in place of cells. */
  gone: string[];
  cells: CellView[];
  /** Those that lead to the code, and the rest. */
  facts: [Fact[], Fact[]];
  rerunHint: string | undefined;
  approve: string | undefined;
}

interface Column {
  viewportId: string;
  theme: string;
  viewport: Execution["viewport"];
  shape: "portrait" | "landscape";
}

interface RouteGroup {
  id: string;
  path: string | undefined;
  /** One slot a column, empty where the scan has no such cell. */
  rows: { stateId: string; mode: string | undefined; slots: (CellView | undefined)[] }[];
}

export interface ReportView {
  report: Report;
  cells: CellView[];
  causes: CauseView[];
  counts: string;
  columns: Column[];
  routes: RouteGroup[];
  filters: { name: string; label: string; values: string[]; labels?: string[] }[];
  notes: string[];
  skipped: Record<"states" | "cells", [name: string, reason: string][]>;
  verdict: Verdict;
  mark: string;
  isPartial: boolean;
  medium: Medium;
  leftOut: string | undefined;
  newPictures: number;
}

function columnKey({ viewportId, theme }: Column | Execution): string {
  return `${viewportId} ${theme}`;
}

function toCauseView(cause: Cause, cells: Map<string, CellView>, scan: FinishedScan, relativeLink: Linker): CauseView {
  const labels = [...new Set(cause.symptoms.map(({ label }) => label))];
  const facts = causeFacts(cause);
  const isApprovable = cause.status === "new" && canApprove(cause, scan.records);
  const leading = facts.filter(([name]) => /^(Source|Rule|Search for|Only in)$/.test(name));
  const isCropped = cause.cropPath?.includes("/causes.d/");
  return {
    ...cause,
    alsoCovers: describeOtherPlaces(cause),
    cropKind: isCropped ? (labels[0] === "VISUAL_CHANGE" ? "pair" : "place") : "whole",
    status: statusOf(cause, scan),
    mark: LEVEL_MARKS[cause.level],
    tone: ({ fail: "failed", warn: "warned", note: "muted" } as const)[cause.level],
    labels,
    crop: relativeLink(cause.cropPath),
    cells: cause.cells.flatMap((name) => cells.get(name) ?? []),
    gone: cause.cells.filter((name) => !cells.has(name)),
    facts: [leading, facts.filter((fact) => !leading.includes(fact))],
    rerunHint: commandHint(cause.rerun),
    approve: isApprovable ? (labels[0] === LOST_LABEL ? pruneCommand() : approveCauseCommand([cause.id])) : undefined,
  };
}

/** It has the size of most of its cells, since a story may pin its own. */
function toColumn(cells: Execution[]): Column {
  const [usual = cells] = [...groupBy(cells, ({ viewport }) => viewport.width).values()].toSorted(
    (a, b) => b.length - a.length,
  );
  const { viewportId, theme, viewport } = usual[0] as Execution;
  return { viewportId, theme, viewport, shape: viewport.width < viewport.height ? "portrait" : "landscape" };
}

function toRoutes(cells: CellView[], columns: Column[]): RouteGroup[] {
  return [...groupBy(cells, (cell) => cell.routeId)].map(([id, routeCells]) => ({
    id,
    path: routeCells[0]?.routePath,
    rows: Array.from(groupBy(routeCells, ({ stateId, mode }) => `${stateId} ${mode}`).values(), (rowCells) => {
      const { stateId = "", mode } = rowCells[0] ?? {};
      const byColumn = new Map(rowCells.map((cell) => [columnKey(cell), cell]));
      return { stateId, mode, slots: columns.map((column) => byColumn.get(columnKey(column))) };
    }),
  }));
}

/** Symptoms with one root are one cause, under the id of only one of them. */
function nameSpotsByCause(cells: CellView[], scan: FinishedScan): void {
  if (cells.every(({ spots, causes }) => spots.every(({ causeId }) => causes.includes(causeId)))) return;
  const ids = new Map(
    findCauses(scan).flatMap(({ cause, sightings }) =>
      sightings.flatMap(({ record, bug }) => bug.map(({ id }) => [`${cellName(record.execution)} ${id}`, cause.id])),
    ),
  );
  for (const { name, spots } of cells)
    for (const spot of spots) spot.causeId = ids.get(`${name} ${spot.causeId}`) ?? spot.causeId;
}

export function toView(scan: FinishedScan, medium: Medium): ReportView {
  const { report, records } = scan;
  const relativeLink = linkerWithout(medium.lacks);
  const hasModes = report.executions.some(({ mode }) => mode);
  const cells = cellsOf(scan).map((record) => toCellView(record, records, relativeLink, hasModes));
  const byName = new Map(cells.map((cell) => [cell.name, cell]));
  for (const cell of cells) if (cell.mode) cell.plain = byName.get(cellName({ ...cell, mode: undefined }));
  const listSkipped = (entries: NonNullable<Report["skipped"]>): [string, string][] =>
    entries.map((entry) => [nameSkipped(entry), entry.reason]);
  const causes = (report.causes ?? []).map((cause) => toCauseView(cause, byName, scan, relativeLink));
  for (const cause of causes) for (const cell of cause.cells) cell.causes.push(cause.id);
  nameSpotsByCause(cells, scan);
  const columns = Array.from(groupBy(cells, columnKey).values(), toColumn);
  const verdict = verdictOf(report);
  const valuesOf = (pick: (cell: CellView) => string | string[]): string[] => [...new Set(cells.flatMap(pick))];
  return {
    report,
    cells,
    causes,
    medium,
    leftOut: describeLeftOut(scan, medium.lacks),
    newPictures: countNewPictures(scan),
    counts: countCauses(scan),
    notes: scopeNotes({ report, records }),
    skipped: { states: listSkipped(skippedStates(report)), cells: listSkipped(unrunCells(report)) },
    verdict,
    isPartial: listGaps(scan).length > 0,
    mark: VERDICT_MARKS[verdict.tone],
    columns,
    routes: toRoutes(cells, columns),
    filters: [
      { name: "route", label: "Route", values: valuesOf((cell) => cell.routeId) },
      { name: "state", label: "State", values: valuesOf((cell) => cell.stateId) },
      { name: "viewport", label: "Viewport", values: valuesOf((cell) => cell.viewportId) },
      { name: "theme", label: "Theme", values: valuesOf((cell) => cell.theme) },
      { name: "mode", label: "Mode", values: hasModes ? valuesOf((cell) => cell.mode ?? PLAIN_MODE) : [] },
      {
        name: "status",
        label: "Status",
        values: ["failed", "findings", "passed"],
        labels: ["failed", "with findings", "passed"],
      },
      { name: "check", label: "Check", values: valuesOf((cell) => cell.checks) },
      { name: "cause", label: "Cause", values: causes.map(({ id }) => id) },
    ].filter((filter) => filter.values.length > 0),
  };
}
