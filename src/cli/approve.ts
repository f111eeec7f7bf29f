import path from "node:path";
import { approve } from "../baselines/approve.js";
import { cellName } from "../report/cell-id.js";
import { filterFlags, textFlag, type RawFlags } from "./flags.js";
import { untilStopped } from "./stoppable.js";
import { colors, plain, plural, tell } from "./terminal.js";

export function approveCommand(flags: RawFlags): Promise<number> {
  const options = {
    cwd: process.cwd(),
    config: textFlag(flags, "config"),
    filters: filterFlags(flags),
    prune: Boolean(flags.prune),
  };
  return untilStopped(async ({ signal }) => {
    const { folder, counts, skipped, pruned } = await approve({ ...options, signal });
    for (const cell of skipped) {
      const codes = new Set(cell.failures.map(({ code }) => code).filter((code) => code !== "VISUAL_CHANGE"));
      tell(`${colors.yellow("Skipped")} ${cellName(cell)}: it failed with ${[...codes].join(", ")}.`);
    }
    for (const file of pruned) tell(`Removed ${file}`);
    const total = counts.new + counts.changed + counts.unchanged;
    if (total === 0) tell("Nothing was approved.");
    else
      tell(
        `Approved ${plural(total, "picture")} in ${plain(path.relative(options.cwd, folder))}: ${counts.new} new, ${counts.changed} changed, ${counts.unchanged} unchanged.`,
      );
    return 0;
  });
}
