import path from "node:path";
import { cellName } from "../contracts/cell.js";
import { groupBy } from "../contracts/coverage.js";
import type { Execution, Report } from "../contracts/report.js";
import type { ScanResult } from "../pipeline/options.js";
import { colors, indent, plain, plural, tell } from "./terminal.js";

const MAX_MESSAGE_LINES = 14;

function printFailures(executions: Execution[]): void {
  const failed = executions.filter((execution) => execution.status === "failed");
  for (const cells of groupBy(failed, (execution) => JSON.stringify(execution.failures)).values()) {
    tell("");
    for (const cell of cells) tell(`${colors.red("✕")} ${colors.bold(cellName(cell))}`);
    for (const { code, message } of cells[0]?.failures ?? []) {
      const lines = plain(message).trim().split("\n").slice(0, MAX_MESSAGE_LINES);
      tell(indent(`${colors.red(code)} ${lines.join("\n")}`, 4));
    }
  }
}

function printWarnings({ warnings = [], executions }: Report): void {
  const notes = executions.flatMap((cell) =>
    [...(cell.flaky ? ["Flaky: it passed only on a retry."] : []), ...(cell.warnings ?? [])].map((text) => ({
      cell,
      text,
    })),
  );
  for (const [text, group] of groupBy(notes, (note) => note.text)) {
    tell(
      `\n${colors.yellow("!")} ${colors.bold(listCells(group.map((note) => note.cell)))}\n${indent(plain(text), 4)}`,
    );
  }
  for (const warning of warnings) tell(`\n${colors.yellow("Warning:")} ${plain(warning)}`);
}

function listCells(cells: Execution[]): string {
  const names = cells.slice(0, 2).map(cellName).join(", ");
  return cells.length > 2 ? `${names} and ${cells.length - 2} more` : names;
}

function verdict({ passed, failed, executions, wallMs }: Report["summary"]): string {
  const outcome = failed > 0 ? `${colors.red(`${failed} failed`)}, ${passed} passed` : colors.green(`${passed} passed`);
  return `${colors.bold(outcome)} (${plural(executions, "cell")} in ${(wallMs / 1000).toFixed(1)} s)`;
}

export function printSummary({ report, htmlPath }: ScanResult): void {
  const { summary } = report;
  printFailures(report.executions);
  printWarnings(report);
  tell(`\n${verdict(summary)}`);
  if (summary.executions < summary.configured) {
    tell(colors.yellow(`Filtered: ${summary.executions} of ${summary.configured} cells. Coverage counts only these.`));
  }
  const coverage = Object.entries(summary.coverage).map(([name, { percentage }]) => `${name} ${percentage}%`);
  tell(`Coverage: ${coverage.join(", ")}`);
  tell(`Report: ${plain(path.relative(process.cwd(), htmlPath))}`);
}
