import path from "node:path";
import type { ScanResult } from "../pipeline/input/options.js";
import { canApprove } from "../report/approval.js";
import { countCauses } from "../report/causes/describe.js";
import { approveCommand, commandHint, rerunCommand, reviewCommand } from "../report/commands.js";
import { coverageLine, isOfStories, scopeNotes, verdictOf } from "../report/notes.js";
import type { FinishedScan } from "../report/records.js";
import type { Report } from "../report/schema.js";
import { plain } from "../shared/plain-text.js";
import { plural } from "../shared/plural.js";
import { printCauses } from "./causes.js";
import { printDecisions } from "./decisions.js";
import { printLoads } from "./loads.js";
import { printOverview } from "./overview.js";
import { colors, tell } from "./terminal.js";

const TONES = { failed: "red", warned: "yellow", passed: "green" } as const;

export function describeVerdict(report: Report): string {
  const { passed, failed, executions, wallMs } = report.summary;
  const { tone, caveats } = verdictOf(report);
  const outcome =
    failed > 0 ? `${colors.red(`${failed} failed`)}, ${passed} passed` : colors[TONES[tone]](`${passed} passed`);
  const rest = caveats
    .map((caveat) => `, ${caveat.replace(/( more)? with findings/, " of them with findings")}`)
    .join("");
  return `${colors.bold(outcome)}${colors.yellow(rest)} (${plural(executions, "cell")} in ${(wallMs / 1000).toFixed(1)} s)`;
}

export function printSummary({ report, records, htmlPath }: ScanResult & FinishedScan, typedURL?: string): void {
  const { summary } = report;
  printOverview(report);
  printDecisions({ skipped: report.skipped, leftOut: report.leftOut, unexplored: report.unexplored });
  printLoads(report);
  printCauses({ report, records }, typedURL);
  for (const warning of report.warnings ?? []) tell(`\n${colors.yellow("Warning:")} ${plain(warning)}`);
  tell(`\n${describeVerdict(report)}`);
  const counts = countCauses({ report, records });
  if (counts) tell(counts);
  for (const note of scopeNotes({ report, records })) tell(colors.yellow(note));
  tell(coverageLine({ report, records }));
  const rerun = rerunCommand(records, undefined, typedURL);
  if (summary.failed > 0 && !report.shard)
    tell(plain([`Rerun what failed: ${rerun}`, commandHint(rerun) ?? []].flat().join("\n")));
  if (!records.against && report.executions.some(({ visual }) => visual && visual.status !== "match"))
    tell(`Accept the pictures: ${approveCommand()}`);
  if (report.causes?.some((cause) => cause.level === "fail" && cause.status === "new" && canApprove(cause, records)))
    tell(`Look and accept one by one: ${reviewCommand()}, or ${approveCommand()} --cause <id>`);
  if (!records.explored && !report.shard && !isOfStories(report) && !report.executions.some(({ steps }) => steps))
    tell(colors.dim("No state here lies behind a click. Add --explore to find dialogs, menus and forms."));
  tell(`Report: ${plain(path.relative(process.cwd(), htmlPath))}`);
}
