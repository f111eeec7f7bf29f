import path from "node:path";
import { approve } from "../baselines/approve.js";
import type { Choice } from "../baselines/choice.js";
import { listCells } from "../report/causes/describe.js";
import { cellName } from "../report/cell-id.js";
import { approveCauseCommand } from "../report/commands.js";
import { plural } from "../shared/plural.js";
import { filterFlags, listFlag, textFlag, type RawFlags } from "./flags.js";
import { untilStopped } from "./stoppable.js";
import { colors, plain, tell } from "./terminal.js";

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

function printMixed(mixed: Choice["mixed"], asked: string[]): void {
  for (const { cell, others } of mixed.slice(0, MAX_LISTED))
    tell(`${colors.yellow("Skipped")} ${cell}: its picture also has the change ${others.join(", ")}.`);
  if (mixed.length > MAX_LISTED) tell(`Skipped ${plural(mixed.length - MAX_LISTED, "more cell")}.`);
  const all = new Set([...asked, ...mixed.flatMap(({ others }) => others)]);
  if (mixed.length > 0) tell(`To accept those too: ${approveCauseCommand([...all])}`);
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
  return untilStopped(async ({ signal }) => {
    const approval = await approve({ ...options, signal, announce });
    const { folder, knownFile, counts, skipped, mixed, known, pruned, spared } = approval;
    for (const cell of skipped.slice(0, MAX_LISTED)) {
      const codes = new Set(cell.failures.map(({ code }) => code).filter((code) => code !== "VISUAL_CHANGE"));
      tell(`${colors.yellow("Skipped")} ${cellName(cell)}: it failed with ${[...codes].join(", ")}.`);
    }
    if (skipped.length > MAX_LISTED) tell(`Skipped ${plural(skipped.length - MAX_LISTED, "more cell")}.`);
    printMixed(mixed, options.causes);
    for (const file of pruned) tell(`Removed ${file}`);
    if (spared.length > 0)
      tell(
        `Kept ${plural(spared.length, "baseline")} that may belong to another config or a scan of a URL, such as ${spared[0]}`,
      );
    const total = counts.new + counts.changed + counts.unchanged;
    if (known) tell(`Updated ${plain(path.relative(options.cwd, knownFile))}.`);
    else if (total === 0) tell("Nothing was approved.");
    if (total > 0)
      tell(
        `Approved ${plural(total, "picture")} in ${plain(path.relative(options.cwd, folder))}: ${counts.new} new, ${counts.changed} changed, ${counts.unchanged} unchanged.`,
      );
    return 0;
  });
}
