import path from "node:path";
import { approve } from "../baselines/approve.js";
import { cellName } from "../report/cell-id.js";
import { plural } from "../shared/plural.js";
import { filterFlags, textFlag, type RawFlags } from "./flags.js";
import { untilStopped } from "./stoppable.js";
import { colors, plain, tell } from "./terminal.js";

const MAX_LISTED = 50;

export function approveCommand(flags: RawFlags): Promise<number> {
  const options = {
    cwd: process.cwd(),
    config: textFlag(flags, "config"),
    filters: filterFlags(flags),
    prune: Boolean(flags.prune),
  };
  return untilStopped(async ({ signal }) => {
    const { folder, counts, skipped, pruned, spared } = await approve({ ...options, signal });
    for (const cell of skipped.slice(0, MAX_LISTED)) {
      const codes = new Set(cell.failures.map(({ code }) => code).filter((code) => code !== "VISUAL_CHANGE"));
      tell(`${colors.yellow("Skipped")} ${cellName(cell)}: it failed with ${[...codes].join(", ")}.`);
    }
    if (skipped.length > MAX_LISTED) tell(`Skipped ${plural(skipped.length - MAX_LISTED, "more cell")}.`);
    for (const file of pruned) tell(`Removed ${file}`);
    if (spared.length > 0)
      tell(
        `Kept ${plural(spared.length, "baseline")} that may belong to another config or a scan of a URL, such as ${spared[0]}`,
      );
    const total = counts.new + counts.changed + counts.unchanged;
    if (total === 0) tell("Nothing was approved.");
    else
      tell(
        `Approved ${plural(total, "picture")} in ${plain(path.relative(options.cwd, folder))}: ${counts.new} new, ${counts.changed} changed, ${counts.unchanged} unchanged.`,
      );
    return 0;
  });
}
