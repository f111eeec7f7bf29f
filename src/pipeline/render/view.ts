// Arranges a report the way the HTML shows it, so that the templates only loop and escape.
import { groupByCause, type Cause } from "../../contracts/causes.js";
import { cellName } from "../../contracts/cell.js";
import { groupBy } from "../../contracts/coverage.js";
import { OUTPUT_FOLDER } from "../../contracts/paths.js";
import type { Execution, Report } from "../../contracts/report.js";

export interface CellView extends Execution {
  name: string;
  /** Ids hold no dots, so this is unique and safe in a URL. */
  anchor: string;
  image: string | undefined;
  checks: string[];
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
  filters: { name: string; label: string; values: string[] }[];
}

function columnKey({ viewportId, theme }: Column | Execution): string {
  return `${viewportId} ${theme}`;
}

export function relativeLink(artifactPath: string): string {
  return encodeURI(`..${artifactPath.slice(OUTPUT_FOLDER.length)}`);
}

function toBadge({ status, findings, flaky }: Execution): CellView["badge"] {
  if (status === "failed") return { text: "✕ Failed", tone: "failed" };
  if (findings.length > 0)
    return { text: `! ${findings.length} finding${findings.length > 1 ? "s" : ""}`, tone: "warned" };
  return flaky ? { text: "! Flaky", tone: "warned" } : { text: "✓ Passed", tone: "passed" };
}

function toCellView(execution: Execution): CellView {
  const { routeId, stateId, viewportId, theme, screenshotPath } = execution;
  return {
    ...execution,
    name: cellName(execution),
    checks: [...new Set(execution.findings.map((finding) => finding.check))],
    badge: toBadge(execution),
    anchor: [routeId, stateId, viewportId, theme].join("."),
    image: screenshotPath ? relativeLink(screenshotPath) : undefined,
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

export function toView(report: Report): ReportView {
  const cells = report.executions.map(toCellView);
  const columns = [...new Map(cells.map((cell) => [columnKey(cell), toColumn(cell)])).values()];
  const valuesOf = (pick: (cell: CellView) => string | string[]): string[] => [...new Set(cells.flatMap(pick))];
  return {
    report,
    cells,
    causes: groupByCause(cells),
    columns,
    routes: toRoutes(cells, columns),
    filters: [
      { name: "route", label: "Route", values: valuesOf((cell) => cell.routeId) },
      { name: "state", label: "State", values: valuesOf((cell) => cell.stateId) },
      { name: "viewport", label: "Viewport", values: valuesOf((cell) => cell.viewportId) },
      { name: "theme", label: "Theme", values: valuesOf((cell) => cell.theme) },
      { name: "status", label: "Status", values: ["failed", "passed"] },
      { name: "check", label: "Check", values: valuesOf((cell) => cell.checks) },
    ].filter((filter) => filter.values.length > 0),
  };
}
