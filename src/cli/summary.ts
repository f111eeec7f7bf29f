import path from "node:path";
import { CHECKS } from "../../workers/checks/registry.js";
import type { ScanResult } from "../pipeline/input/options.js";
import { groupByCause, type Cause } from "../report/causes.js";
import { cellName } from "../report/cell-id.js";
import { approveCommand, commandHint, rerunCommand } from "../report/commands.js";
import { scopeNotes, verdictOf } from "../report/notes.js";
import type { FinishedScan } from "../report/records.js";
import type { Report } from "../report/schema.js";
import { plural } from "../shared/plural.js";
import { printDecisions } from "./decisions.js";
import { colors, indent, plain, tell } from "./terminal.js";

const MAX_MESSAGE_LINES = 14;
const MAX_NAMED_CELLS = { fail: 12, warn: 3 };
const MAX_CAUSES = 25;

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

function printCauses(causes: Cause[], rest: string): void {
  causes.slice(0, MAX_CAUSES).forEach(printCause);
  if (causes.length > MAX_CAUSES) tell(`\nThe report has ${plural(causes.length - MAX_CAUSES, rest)}.`);
}

/** Warnings first, so that the failures stay on the screen. */
function printProblems({ executions, warnings = [] }: Report): void {
  const explained = CHECKS.filter(
    ({ adviceStart }) => adviceStart && warnings.some((text) => text.startsWith(adviceStart)),
  );
  const causes = groupByCause(executions);
  const mild = causes.filter(({ level, label }) => level === "warn" && !explained.some(({ id }) => id === label));
  printCauses(mild, "more warning");
  printCauses(
    causes.filter(({ level }) => level === "fail"),
    "more failure",
  );
  for (const warning of warnings) tell(`\n${colors.yellow("Warning:")} ${plain(warning)}`);
}

function describeVerdict(report: Report): string {
  const { passed, failed, executions, wallMs } = report.summary;
  const { tone, caveats } = verdictOf(report);
  const outcome =
    tone === "failed"
      ? `${colors.red(`${failed} failed`)}, ${passed} passed`
      : colors[tone === "passed" ? "green" : "yellow"](`${passed} passed`);
  const rest = caveats
    .map((caveat) => `, ${caveat.replace(/( more)? with findings/, " of them with findings")}`)
    .join("");
  return `${colors.bold(outcome)}${colors.yellow(rest)} (${plural(executions, "cell")} in ${(wallMs / 1000).toFixed(1)} s)`;
}

export function printSummary({ report, records, htmlPath }: ScanResult & FinishedScan, typedURL?: string): void {
  const { summary } = report;
  printDecisions({ skipped: report.skipped, leftOut: report.leftOut, unexplored: report.unexplored });
  printProblems(report);
  tell(`\n${describeVerdict(report)}`);
  for (const note of scopeNotes({ report, records })) tell(colors.yellow(note));
  const coverage = Object.entries(summary.coverage).map(([name, { percentage }]) => `${name} ${percentage}%`);
  tell(`Coverage: ${coverage.join(", ")}`);
  const rerun = rerunCommand(records, undefined, typedURL);
  if (summary.failed > 0 && !report.shard)
    tell(plain([`Rerun what failed: ${rerun}`, commandHint(rerun) ?? []].flat().join("\n")));
  if (report.executions.some(({ visual }) => visual && visual.status !== "match"))
    tell(`Accept the pictures: ${approveCommand()}`);
  if (!records.explored && !report.shard && !report.executions.some(({ steps }) => steps))
    tell(colors.dim("No state here lies behind a click. Add --explore to find dialogs, menus and forms."));
  tell(`Report: ${plain(path.relative(process.cwd(), htmlPath))}`);
}
