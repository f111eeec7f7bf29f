import path from "node:path";
import { approve, withLastScanLocked, type Approval } from "../baselines/approve.js";
import type { Choice } from "../baselines/choice.js";
import { listLeftOut } from "../baselines/left-out.js";
import { listCells } from "../report/causes/describe.js";
import { approveCauseCommand } from "../report/commands.js";
import type { StoredScan } from "../report/records.js";
import { withImportedScan } from "../review/import-report.js";
import { plain } from "../shared/plain-text.js";
import { plural } from "../shared/plural.js";
import { filterFlags, listFlag, textFlag, type RawFlags } from "./flags.js";
import { untilStopped } from "./stoppable.js";
import { colors, tell } from "./terminal.js";

const MAX_LISTED = 50;

function announce({ accepted, fixed }: Choice): void {
  if (accepted.length > 0) tell(`Accepting ${plural(accepted.length, "finding")} as known:`);
  for (const cause of accepted) {
    const labels = new Set(cause.symptoms.map(({ label }) => label));
    tell(`  ${cause.id} ${colors.yellow([...labels].join(", "))} ${plain(cause.title)} (${listCells(cause, 2)})`);
  }
  if (fixed.length > 0) tell(`No longer known, since fixed:`);
  for (const { id, title } of fixed) tell(`  ${id} ${plain(title)}`);
}

function printLeftOut(approval: Approval, asked: string[], from: string | undefined): void {
  const leftOut = listLeftOut(approval);
  for (const { cell, reason } of leftOut.slice(0, MAX_LISTED)) tell(`${colors.yellow("Skipped")} ${cell}: ${reason}.`);
  if (leftOut.length > MAX_LISTED) tell(`Skipped ${plural(leftOut.length - MAX_LISTED, "more cell")}.`);
  const all = new Set([...asked, ...approval.tangled.flatMap(({ others }) => others)]);
  if (approval.tangled.length > 0) tell(plain(`To accept those too: ${approveCauseCommand([...all], from)}`));
}

export function approveCommand(flags: RawFlags): Promise<number> {
  const options = {
    cwd: process.cwd(),
    config: textFlag(flags, "config"),
    filters: filterFlags(flags),
    causes: listFlag(flags, "cause"),
    onlyFindings: Boolean(flags.findings),
    prune: Boolean(flags.prune),
  };
  const from = textFlag(flags, "from");
  return untilStopped(async ({ signal }) => {
    const work = (scan: StoredScan): Promise<Approval> => approve(scan, { ...options, signal, announce });
    const approval = await (from === undefined
      ? withLastScanLocked(options.cwd, work)
      : withImportedScan(options, from, work));
    const { keptIn, knownFile, counts, known, pruned, spared } = approval;
    printLeftOut(approval, options.causes, from);
    for (const file of pruned) tell(`Removed ${file}`);
    if (spared.length > 0)
      tell(
        `Kept ${plural(spared.length, "baseline")} that may belong to another config or a scan of a URL, such as ${spared[0]}`,
      );
    const total = counts.new + counts.changed + counts.unchanged + counts.partly;
    const partly = counts.partly > 0 ? `, ${counts.partly} with only the chosen changes` : "";
    if (known) tell(`Updated ${plain(path.relative(options.cwd, knownFile))}.`);
    else if (total + pruned.length === 0) tell("Nothing was approved.");
    if (total > 0)
      tell(
        `Approved ${plural(total, "picture")} in ${plain(path.relative(options.cwd, keptIn))}: ${counts.new} new, ${counts.changed} changed, ${counts.unchanged} unchanged${partly}.`,
      );
    return 0;
  });
}
