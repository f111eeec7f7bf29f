// Arranges a report the way the HTML shows it, so that the templates only loop and escape.
import { isApprovable } from "../../report/approval.js";
import { groupByCause, ownFailures, type Cause } from "../../report/causes.js";
import { cellName } from "../../report/cell-id.js";
import { approveCommand, commandHint, rerunCommand } from "../../report/commands.js";
import { gapNotes, scopeNotes, VERDICT_MARKS, verdictOf, type Verdict } from "../../report/notes.js";
import { OUTPUT_FOLDER } from "../../report/output-paths.js";
import type { FinishedScan, Records } from "../../report/records.js";
import type { Execution, Failure, Report } from "../../report/schema.js";
import { groupBy } from "../../shared/group-by.js";

export interface CellView extends Execution {
  name: string;
  /** Ids hold no dots, so this is unique and safe in a URL. */
  anchor: string;
  image: string | undefined;
  baseline: string | undefined;
  diff: string | undefined;
  trace: string | undefined;
  rerun: string;
  rerunHint: string | undefined;
  ownFailures: Failure[];
  approve: string | undefined;
  remark: string;
  checks: string[];
  /** Its causes' places in the overview, from 1. */
  causes: number[];
  /** The status in words, and the class that colours it. */
  badge: { text: string; tone: "failed" | "warned" | "passed" };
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
  rows: { stateId: string; slots: (CellView | undefined)[] }[];
}

export interface ReportView {
  report: Report;
  cells: CellView[];
  causes: Cause<CellView>[];
  columns: Column[];
  routes: RouteGroup[];
  filters: { name: string; label: string; values: string[]; labels?: string[] }[];
  notes: string[];
  verdict: Verdict;
  mark: string;
  isPartial: boolean;
}

function columnKey({ viewportId, theme }: Column | Execution): string {
  return `${viewportId} ${theme}`;
}

function relativeLink(artifactPath: string | null | undefined): string | undefined {
  return artifactPath ? encodeURI(`..${artifactPath.slice(OUTPUT_FOLDER.length)}`) : undefined;
}

function toBadge({ status, findings, flaky }: Execution): CellView["badge"] {
  if (status === "failed") return { text: "✕ Failed", tone: "failed" };
  if (findings.length > 0)
    return { text: `! ${findings.length} finding${findings.length > 1 ? "s" : ""}`, tone: "warned" };
  return flaky ? { text: "! Flaky", tone: "warned" } : { text: "✓ Passed", tone: "passed" };
}

function toCellView(execution: Execution, records: Records): CellView {
  const { routeId, stateId, viewportId, theme, screenshotPath, visual, capturedAt } = execution;
  const rerun = rerunCommand(records, execution);
  return {
    ...execution,
    name: cellName(execution),
    checks: [...new Set(execution.findings.map((finding) => finding.check))],
    badge: toBadge(execution),
    anchor: [routeId, stateId, viewportId, theme].join("."),
    image: relativeLink(screenshotPath),
    baseline: relativeLink(visual?.baselinePath),
    diff: relativeLink(visual?.diffPath),
    trace: relativeLink(execution.tracePath),
    rerun,
    rerunHint: commandHint(rerun),
    ownFailures: ownFailures(execution),
    approve: isApprovable(execution) && visual?.status !== "match" ? approveCommand(execution) : undefined,
    remark: [visual?.status !== "match" && visual?.status, capturedAt && "carried over"].filter(Boolean).join(", "),
    causes: [],
  };
}

function toColumn({ viewportId, theme, viewport }: Execution): Column {
  return { viewportId, theme, viewport, shape: viewport.width < viewport.height ? "portrait" : "landscape" };
}

function toRoutes(cells: CellView[], columns: Column[]): RouteGroup[] {
  return [...groupBy(cells, (cell) => cell.routeId)].map(([id, routeCells]) => ({
    id,
    path: routeCells[0]?.routePath,
    rows: [...groupBy(routeCells, (cell) => cell.stateId)].map(([stateId, rowCells]) => {
      const byColumn = new Map(rowCells.map((cell) => [columnKey(cell), cell]));
      return { stateId, slots: columns.map((column) => byColumn.get(columnKey(column))) };
    }),
  }));
}

export function toView({ report, records }: FinishedScan): ReportView {
  const cells = report.executions.map((execution) => toCellView(execution, records));
  const causes = groupByCause(cells);
  for (const [index, cause] of causes.entries()) for (const cell of cause.cells) cell.causes.push(index + 1);
  const columns = [...new Map(cells.map((cell) => [columnKey(cell), toColumn(cell)])).values()];
  const verdict = verdictOf(report);
  const valuesOf = (pick: (cell: CellView) => string | string[]): string[] => [...new Set(cells.flatMap(pick))];
  return {
    report,
    cells,
    causes,
    notes: scopeNotes({ report, records }),
    verdict,
    isPartial: gapNotes({ report, records }).length > 0,
    mark: VERDICT_MARKS[verdict.tone],
    columns,
    routes: toRoutes(cells, columns),
    filters: [
      { name: "route", label: "Route", values: valuesOf((cell) => cell.routeId) },
      { name: "state", label: "State", values: valuesOf((cell) => cell.stateId) },
      { name: "viewport", label: "Viewport", values: valuesOf((cell) => cell.viewportId) },
      { name: "theme", label: "Theme", values: valuesOf((cell) => cell.theme) },
      { name: "status", label: "Status", values: ["failed", "passed"] },
      { name: "check", label: "Check", values: valuesOf((cell) => cell.checks) },
      {
        name: "cause",
        label: "Cause",
        values: causes.map((_, index) => String(index + 1)),
        labels: causes.map(({ label }, index) => `${index + 1}. ${label}`),
      },
    ].filter((filter) => filter.values.length > 0),
  };
}
