import path from "node:path";
import { CHECKS } from "../../workers/checks/registry.js";
import type { ScanResult } from "../pipeline/input/options.js";
import { groupByCause, type Cause } from "../report/causes.js";
import { cellName } from "../report/cell-id.js";
import { approveCommand, rerunCommand } from "../report/commands.js";
import { scopeNotes } from "../report/notes.js";
import type { FinishedScan } from "../report/records.js";
import type { Report } from "../report/schema.js";
import { printDecisions } from "./decisions.js";
import { colors, indent, plain, plural, tell } from "./terminal.js";

const MAX_MESSAGE_LINES = 14;
const MAX_NAMED_CELLS = { fail: 12, warn: 3 };
const MAX_WARNINGS = 25;

function printCause({ level, label, message, selector, cells }: Cause): void {
  const [color, mark] = level === "fail" ? [colors.red, "✕"] : [colors.yellow, "!"];
  const named = cells.slice(0, MAX_NAMED_CELLS[level]);
  tell("");
  for (const cell of named) tell(`${color(mark)} ${colors.bold(cellName(cell))}`);
  if (cells.length > named.length) tell(`${color(mark)} and ${plural(cells.length - named.length, "more cell")}`);
  const lines = plain(message).trim().split("\n").slice(0, MAX_MESSAGE_LINES);
  tell(indent(`${color(label)} ${lines.join("\n")}`, 4));
  if (selector) tell(indent(colors.dim(`in ${plain(selector)}`), 4));
}

/** Warnings first, so that the failures stay on the screen. */
function printProblems({ executions, warnings = [] }: Report): void {
  const explained = CHECKS.filter(
    ({ adviceStart }) => adviceStart && warnings.some((text) => text.startsWith(adviceStart)),
  );
  const causes = groupByCause(executions);
  const mild = causes.filter(({ level, label }) => level === "warn" && !explained.some(({ id }) => id === label));
  mild.slice(0, MAX_WARNINGS).forEach(printCause);
  if (mild.length > MAX_WARNINGS) tell(`\nThe report has ${plural(mild.length - MAX_WARNINGS, "more warning")}.`);
  causes.filter(({ level }) => level === "fail").forEach(printCause);
  for (const warning of warnings) tell(`\n${colors.yellow("Warning:")} ${plain(warning)}`);
}

function verdict({ summary, executions }: Report): string {
  const { passed, failed, wallMs } = summary;
  const warned = executions.filter((cell) => cell.status === "passed" && cell.findings.length > 0).length;
  const outcome = failed > 0 ? `${colors.red(`${failed} failed`)}, ${passed} passed` : colors.green(`${passed} passed`);
  const findings = warned > 0 ? colors.yellow(`, ${warned} of them with findings`) : "";
  return `${colors.bold(outcome)}${findings} (${plural(executions.length, "cell")} in ${(wallMs / 1000).toFixed(1)} s)`;
}

export function printSummary({ report, records, htmlPath }: ScanResult & FinishedScan): void {
  const { summary } = report;
  printDecisions({ skipped: report.skipped, leftOut: report.leftOut });
  printProblems(report);
  tell(`\n${verdict(report)}`);
  for (const note of scopeNotes(report)) tell(colors.yellow(note));
  const coverage = Object.entries(summary.coverage).map(([name, { percentage }]) => `${name} ${percentage}%`);
  tell(`Coverage: ${coverage.join(", ")}`);
  if (summary.failed > 0 && !report.shard) tell(`Rerun what failed: ${plain(rerunCommand(records))}`);
  if (report.executions.some(({ visual }) => visual && visual.status !== "match"))
    tell(`Accept the pictures: ${approveCommand()}`);
  tell(`Report: ${plain(path.relative(process.cwd(), htmlPath))}`);
}
